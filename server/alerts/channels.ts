import { randomBytes, randomUUID } from 'node:crypto';
import type { AddedChannel, ChannelStatus, ChannelTest, ChannelView, RemoteKind } from '../../shared/alerts.ts';
import type { Description } from '../incidents/describe.ts';
import { newIncident } from '../incidents/lifecycle.ts';
import {
  type Channel,
  deleteChannel,
  insertChannel,
  listChannels,
  noteChannelFailure,
  noteChannelSuccess,
  setChannelState,
} from '../store/channels.ts';
import type { Db } from '../store/database.ts';
import { deleteEntry, outboxOf } from '../store/outbox.ts';
import { ChannelError, destinationOf, parseAddress } from './address.ts';
import type { News } from './message.ts';
import { send } from './send.ts';
import { desktopProblem } from './senders/desktop.ts';

const MAX_CHANNELS = 20;

export function viewChannel(db: Db, channel: Channel): ChannelView {
  const { id, kind, url, lastSentAt } = channel;
  const isDesktop = kind === 'desktop';
  const problem = channel.problem ?? (isDesktop && lastSentAt === null ? desktopProblem() : null);
  const troubled: ChannelStatus = isDesktop ? 'unavailable' : 'failing';
  return {
    id,
    kind,
    destination: isDesktop ? null : destinationOf(url),
    status: channel.state === 'on' && problem ? troubled : channel.state,
    problem: channel.state === 'off' ? null : problem,
    lastSentAt,
    pending: outboxOf(db, id).filter(({ state }) => state === 'ready').length,
  };
}

/** Adding an address that is there already changes nothing. */
export function addChannel(db: Db, kind: RemoteKind, address: string): AddedChannel {
  const url = parseAddress(kind, address);
  return db.transaction(() => {
    const channels = listChannels(db);
    const existing = channels.find((channel) => channel.kind === kind && channel.url === url);
    if (existing) return { ...viewChannel(db, existing), secret: null };
    if (channels.length >= MAX_CHANNELS)
      throw new ChannelError(`There are ${MAX_CHANNELS} channels. Remove one first.`);
    const id = `${kind}-${randomBytes(3).toString('hex')}`;
    const secret = kind === 'webhook' ? `whsec_${randomBytes(32).toString('base64')}` : null;
    const channel: Channel = { id, kind, url, secret, state: 'on', failures: 0, problem: null, lastSentAt: null };
    insertChannel(db, channel);
    return { ...viewChannel(db, channel), secret };
  });
}

/** The channels with this id, kind or address; at least one. */
export function findChannels(db: Db, name: string): [Channel, ...Channel[]] {
  const wanted = URL.canParse(name) ? new URL(name).href : name.trim().toLowerCase();
  const [first, ...rest] = listChannels(db).filter(({ id, kind, url }) => wanted && [id, kind, url].includes(wanted));
  if (!first) throw new ChannelError('There is no such channel. `guardwatch alerts list` shows their ids.');
  return [first, ...rest];
}

/** The desktop is only turned off. */
export function removeChannel(db: Db, { id, kind }: Channel): void {
  if (kind === 'desktop') setDesktop(db, false);
  else deleteChannel(db, id);
}

export function setDesktop(db: Db, on: boolean): void {
  db.transaction(() => {
    setChannelState(db, 'desktop', on ? 'on' : 'off');
    if (!on) for (const { id } of outboxOf(db, 'desktop')) deleteEntry(db, id);
  });
}

/** Sends a sample at once. If it arrives, the channel is in use again and gets what it refused before. */
export async function testChannel(db: Db, channel: Channel): Promise<ChannelTest> {
  const { id, kind } = channel;
  const failure = await send(channel, [sampleNews(Date.now())], null);
  db.transaction(() => {
    if (failure) return noteChannelFailure(db, id, failure.problem);
    noteChannelSuccess(db, id, Date.now());
    for (const entry of outboxOf(db, id)) if (entry.state === 'refused') deleteEntry(db, entry.id);
  });
  return { id, kind, ok: !failure, problem: failure?.problem ?? null };
}

function sampleNews(now: number): News {
  const sample: Description = {
    kind: 'guard-broken',
    guardIds: [],
    projects: [],
    title: 'This is a test from guardwatch.',
    cause: 'If one of your Claude Code guards stops working, you will hear of it here.',
    remedy: 'There is nothing to do.',
    workedBefore: false,
  };
  return { id: `msg_${randomUUID()}`, type: 'opened', incident: { ...newIncident('test', sample, now), test: true } };
}
