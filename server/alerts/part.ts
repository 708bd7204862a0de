import { type ChannelTest, type ChannelView, channelName } from '../../shared/alerts.ts';
import type { Incident } from '../../shared/incident.ts';
import type { Topic } from '../../shared/status.ts';
import { MINUTE, SECOND } from '../../shared/time.ts';
import { errorMessage } from '../../shared/wording.ts';
import type { Monitor, Part } from '../guards/monitor.ts';
import { BLINK } from '../incidents/timing.ts';
import { type Channel, listChannels } from '../store/channels.ts';
import { outboxOf } from '../store/outbox.ts';
import { findChannels, testChannel, viewChannel } from './channels.ts';
import { Courier } from './courier.ts';
import { type Planning, plan } from './plan.ts';
import { isReadByPeople } from './send.ts';

export interface Alerts extends Part {
  list(): ChannelView[];
  test(id: string): Promise<ChannelTest>;
}

/** How often to look for reminders, ended snoozes and channels that the command line has changed. */
const ROUND = 5 * SECOND;
const LONGEST_START = 10 * MINUTE;
/** After sleep, projects are read again and the network comes back. One catch-up follows. */
const CATCH_UP = 5 * SECOND;
const FAILURES_TO_WARN = 3;
const LAST_WORDS = 2 * SECOND;
const NOT_IN_DEMO = 'The demo sends nothing to the desktop.';

export function startAlerts(monitor: Monitor): Alerts {
  const { db, events } = monitor;
  const stopping = new AbortController();
  const couriers = new Map<string, Courier>();
  const isMuzzled = ({ kind }: Pick<Channel, 'kind'>): boolean => monitor.demo && kind === 'desktop';
  const active = (): Channel[] => listChannels(db).filter((channel) => channel.state === 'on' && !isMuzzled(channel));
  let gatheringUntil = Date.now() + LONGEST_START;
  let timer = setTimeout(round, 0).unref();
  let warning: string | null = null;

  /** Inside the transaction of a change, this only queues: an opening goes out from `round`, after a second look. */
  function queue(mayAnnounce: Planning['mayAnnounce']): void {
    const now = Date.now();
    const next = db.transaction(() => plan({ db, now, gatheringUntil, mayAnnounce }, active()));
    clearTimeout(timer);
    timer = setTimeout(round, Math.min(next - now, ROUND)).unref();
    for (const { id } of active()) courierFor(id).nudge();
  }

  function round(): void {
    timer = setTimeout(round, ROUND).unref();
    try {
      // By entry, so that what falls due during the second look goes out together in the next round.
      const due = new Map<string, Incident>();
      queue((incident, entryId) => {
        due.set(entryId, incident);
        return false;
      });
      if (due.size > 0) {
        lookAgain([...due.values()]);
        // One that has just lost a project may be ending in the others too, and gets a further look.
        queue(
          ({ projects }, entryId) => due.get(entryId)?.projects.every((folder) => projects.includes(folder)) ?? false,
        );
      }
      warnOfFailingChannels();
    } catch (error) {
      monitor.log(`Alerts could not be queued: ${errorMessage(error)}`);
    }
  }

  /** On a busy machine the end of a blink may not have been noticed yet. */
  function lookAgain(incidents: Incident[]): void {
    const watched = new Set(monitor.projects().map(({ folder }) => folder));
    const changed = incidents.filter(({ workedBefore }) => workedBefore).flatMap(({ projects }) => projects);
    for (const folder of [...new Set(changed)].slice(0, 3)) if (watched.has(folder)) monitor.refresh(folder);
  }

  function courierFor(id: string): Courier {
    const courier = couriers.get(id) ?? new Courier(monitor, id, stopping.signal);
    couriers.set(id, courier);
    return courier;
  }

  function warnOfFailingChannels(): void {
    const failing = listChannels(db).filter(({ id, kind, state, failures }) => {
      if (kind === 'desktop' || failures === 0) return false;
      return (
        state === 'gone' || failures >= FAILURES_TO_WARN || outboxOf(db, id).some((entry) => entry.state === 'refused')
      );
    });
    const sentences = failing.map(
      (channel) => `Alerts are not reaching ${channelName(viewChannel(db, channel))}. ${channel.problem}`,
    );
    const text = sentences.length > 0 ? `${sentences.join(' ')} See Settings.` : null;
    if (text !== warning) monitor.warn('alert-channels', text);
    warning = text;
  }

  function onChanged(topic: Topic): void {
    if (topic === 'incidents' || topic === 'alerts') queue(() => false);
    if (topic === 'alerts') warnOfFailingChannels();
  }

  function onSettled(): void {
    gatheringUntil = Date.now() + BLINK;
    queue(() => false);
  }

  function onWoke(): void {
    for (const channel of active()) courierFor(channel.id).resumeIn(isReadByPeople(channel) ? CATCH_UP : 0);
    queue(() => false);
  }

  events.on('changed', onChanged).on('settled', onSettled).on('woke', onWoke);
  return {
    list: () =>
      listChannels(db).map((channel) => ({
        ...viewChannel(db, channel),
        ...(isMuzzled(channel) && { status: 'unavailable', problem: NOT_IN_DEMO }),
      })),
    async test(id) {
      const [channel] = findChannels(db, id);
      if (isMuzzled(channel)) return { id, kind: channel.kind, ok: false, problem: NOT_IN_DEMO };
      const result = await testChannel(db, channel);
      events.emit('changed', 'alerts');
      if (result.ok) courierFor(channel.id).resumeIn(0);
      return result;
    },
    async stop() {
      events.off('changed', onChanged).off('settled', onSettled).off('woke', onWoke);
      clearTimeout(timer);
      // An attempt that is cut off may have arrived, and would be sent twice.
      const patience = setTimeout(() => stopping.abort(), LAST_WORDS);
      await Promise.all([...couriers.values()].map((courier) => courier.finish()));
      clearTimeout(patience);
    },
  };
}
