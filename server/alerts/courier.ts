import { channelName } from '../../shared/alerts.ts';
import { MINUTE, SECOND } from '../../shared/time.ts';
import { errorMessage } from '../../shared/wording.ts';
import type { Monitor } from '../guards/monitor.ts';
import {
  type Channel,
  listChannels,
  noteChannelFailure,
  noteChannelSuccess,
  setChannelState,
} from '../store/channels.ts';
import { addIncidentEvent, getIncident } from '../store/incidents.ts';
import { type NewsType, outboxOf, updateEntry } from '../store/outbox.ts';
import { viewChannel } from './channels.ts';
import { isReadByPeople, send } from './send.ts';

const FIRST_RETRY = SECOND;
const LONGEST_RETRY = 2 * MINUTE;
/** Slack takes about one message a second. What comes up meanwhile goes into the next one. */
const BETWEEN_MESSAGES = SECOND;
const DESKTOP_ATTEMPTS = 5;

const NEWS_NAMES: Record<NewsType, string> = {
  opened: 'The alert',
  grew: 'An update',
  reminder: 'A reminder',
  resolved: 'Word of its end',
};

/** Delivers one channel's outbox in order. Its back-off is not stored, so a restart tries again at once. */
export class Courier {
  readonly #monitor: Monitor;
  readonly #channelId: string;
  readonly #stop: AbortSignal;
  #attempts = 0;
  #pause: NodeJS.Timeout | undefined;
  #delivery: Promise<void> | undefined;

  constructor(monitor: Monitor, channelId: string, stop: AbortSignal) {
    this.#monitor = monitor;
    this.#channelId = channelId;
    this.#stop = stop;
  }

  /** Delivers what is ready, unless it is at work or backing off. */
  nudge(): void {
    if (!this.#pause) this.resumeIn(0);
  }

  resumeIn(ms: number): void {
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => {
      this.#pause = undefined;
      this.#delivery ??= this.#deliver()
        .catch((error) => {
          this.#monitor.log(`Alerts for ${this.#channelId} could not be handled: ${errorMessage(error)}`);
          this.resumeIn(LONGEST_RETRY);
        })
        .finally(() => {
          this.#delivery = undefined;
        });
    }, ms).unref();
  }

  /** Resolves once the attempt under way is over. No other follows. */
  async finish(): Promise<void> {
    clearTimeout(this.#pause);
    await this.#delivery;
    clearTimeout(this.#pause);
  }

  async #deliver(): Promise<void> {
    const { db, address, events } = this.#monitor;
    const channel = listChannels(db).find(({ id, state }) => id === this.#channelId && state === 'on');
    if (!channel) return;
    const ready = outboxOf(db, channel.id).filter(({ state }) => state === 'ready');
    const batch = (isReadByPeople(channel) ? ready : ready.slice(0, 1)).flatMap((entry) => {
      const incident = getIncident(db, entry.incidentId);
      return incident ? { ...entry, incident } : [];
    });
    const [first, ...rest] = batch;
    if (!first) return;

    const failure = await send(channel, [first, ...rest], address, this.#stop);
    if (failure && this.#stop.aborted) return;
    this.#attempts += 1;
    const givesUp = failure?.verdict !== 'retry' || (channel.kind === 'desktop' && this.#attempts >= DESKTOP_ATTEMPTS);
    const name = channelName(viewChannel(db, channel));
    const at = Date.now();
    db.transaction(() => {
      if (failure) noteChannelFailure(db, channel.id, failure.problem);
      else noteChannelSuccess(db, channel.id, at);
      if (failure?.verdict === 'gone') setChannelState(db, channel.id, 'gone');
      if (!givesUp) return;
      for (const { incident, ...entry } of batch) {
        updateEntry(db, { ...entry, state: failure ? 'refused' : 'sent', at, guardCount: incident.guardIds.length });
        const outcome = failure ? `could not be sent to ${name}. ${failure.problem}` : `was sent to ${name}.`;
        addIncidentEvent(db, incident.id, { at, text: `${NEWS_NAMES[entry.type]} ${outcome}` });
      }
    });
    if (failure && (givesUp || this.#attempts === 1)) this.#monitor.log(`${name}: ${failure.problem}`);
    this.resumeIn(givesUp ? restAfterMessage(channel) : Math.max(backOff(this.#attempts), failure.retryAfterMs ?? 0));
    if (givesUp) this.#attempts = 0;
    events.emit('changed', 'alerts');
    if (givesUp) events.emit('changed', 'incidents');
  }
}

function restAfterMessage(channel: Channel): number {
  return isReadByPeople(channel) ? BETWEEN_MESSAGES : 0;
}

/** Doubles each time. The jitter keeps a team's machines from all coming back at the same instant. */
function backOff(attempts: number): number {
  return Math.min(FIRST_RETRY * 2 ** (attempts - 1), LONGEST_RETRY) * (0.75 + Math.random() / 4);
}
