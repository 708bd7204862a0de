/** The channels that are reached at an address. */
export const REMOTE_KINDS = ['webhook', 'slack', 'discord', 'ntfy'] as const;
export type RemoteKind = (typeof REMOTE_KINDS)[number];
export type ChannelKind = RemoteKind | 'desktop';

export const CHANNEL_LABELS: Record<ChannelKind, string> = {
  desktop: 'Desktop',
  slack: 'Slack',
  discord: 'Discord',
  ntfy: 'ntfy',
  webhook: 'Webhook',
};

export type ChannelStatus = 'on' | 'off' | 'failing' | 'gone' | 'unavailable';

export const CHANNEL_STATUS_LABELS: Record<ChannelStatus, string> = {
  on: 'On',
  off: 'Off',
  failing: 'Failing',
  gone: 'Stopped',
  unavailable: 'Not available',
};

/** A channel without its address, which is a secret. */
export interface ChannelView {
  id: string;
  kind: ChannelKind;
  /** The domain that it sends to; null for the desktop. */
  destination: string | null;
  status: ChannelStatus;
  /** Why the last attempt failed, or why none can be made. */
  problem: string | null;
  lastSentAt: number | null;
  /** Alerts that it has yet to take. */
  pending: number;
}

export interface AddedChannel extends ChannelView {
  /** A new webhook's signing secret. It is shown only this once. */
  secret: string | null;
}

export interface ChannelTest {
  id: string;
  kind: ChannelKind;
  ok: boolean;
  problem: string | null;
}

/** "Slack (slack.com)". */
export function channelName({ kind, destination }: Pick<ChannelView, 'kind' | 'destination'>): string {
  return destination ? `${CHANNEL_LABELS[kind]} (${destination})` : CHANNEL_LABELS[kind];
}
