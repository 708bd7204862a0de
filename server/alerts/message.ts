import { hostname } from 'node:os';
import { describeEnding, type Incident } from '../../shared/incident.ts';
import { count, duration } from '../../shared/wording.ts';
import { FLAP_RECURRENCES } from '../incidents/timing.ts';
import type { NewsType } from '../store/outbox.ts';
import { CALM } from './decide.ts';

export interface News {
  id: string;
  type: NewsType;
  incident: Incident & { test?: true };
}

/** An alert for a person, as plain text. Each channel escapes it in its own way. */
export interface Message {
  title: string;
  lines: string[];
  /** Something is wrong now. */
  urgent: boolean;
  /** Which machine it is about, and where to look there. A team's channel hears from many. */
  footer: string;
}

const LISTED_IN_SUMMARY = 6;

/** One message for all that a channel has yet to hear. `dashboard` is its address, if a daemon is running. */
export function composeMessage(news: News[], dashboard: string | null, now: number): Message {
  const latest = [...new Map(news.map((item) => [item.incident.id, item])).values()];
  const only = latest.length === 1 ? latest[0] : undefined;
  const page = dashboard && new URL(only ? `/incidents/${only.incident.id}` : '/incidents', dashboard);
  return {
    ...(only ? tellOne(only, now) : summarise(latest)),
    urgent: latest.some(({ type, incident }) => type !== 'resolved' && !incident.test),
    footer: `guardwatch on ${hostname()}${page ? `: ${page}` : ''}`,
  };
}

function tellOne({ type, incident }: News, now: number): Pick<Message, 'title' | 'lines'> {
  const { title, cause, remedy } = incident;
  if (type === 'resolved') return { title: describeEnding(incident) ?? 'Ended.', lines: [`It was: ${title}`, cause] };
  if (type === 'grew') return { title: `It has spread: ${title}`, lines: [cause, remedy] };
  if (type === 'reminder')
    return { title: `Still open after ${duration(now - incident.openedAt)}: ${title}`, lines: [cause, remedy] };
  const flapping = `This keeps coming and going. No more alerts about it until it stays one way for ${duration(CALM)}.`;
  return { title, lines: [cause, remedy, ...(incident.recurrence === FLAP_RECURRENCES ? [flapping] : [])] };
}

function summarise(news: News[]): Pick<Message, 'title' | 'lines'> {
  const open = news.filter(({ type }) => type !== 'resolved').map(({ incident }) => incident);
  const ended = news.filter(({ type }) => type === 'resolved').map(({ incident }) => incident);
  const lines = [
    ...open.map(({ title, cause }) => `• ${title} ${cause}`),
    ...ended.map((incident) => `• ${describeEnding(incident)} It was: ${incident.title}`),
  ];
  const more = lines.length - LISTED_IN_SUMMARY;
  const parts = [
    open.length > 0 && `${count(open.length, 'problem needs', 'problems need')} your attention`,
    ended.length > 0 && `${count(ended.length, 'incident has', 'incidents have')} ended`,
  ];
  return {
    title: `Claude Code guards: ${parts.filter(Boolean).join(', and ')}.`,
    lines: [...lines.slice(0, LISTED_IN_SUMMARY), ...(more > 0 ? [`…and ${more} more.`] : [])],
  };
}

/** Escapes `text` and keeps it within a service's limit, cutting inside neither a character nor an escape. */
export function fit(
  text: string,
  limit: number,
  escaped: (character: string) => string = String,
  size: (text: string) => number = (piece) => piece.length,
): string {
  const pieces = Array.from(text, (character) => escaped(character));
  if (size(pieces.join('')) <= limit) return pieces.join('');
  let room = limit - size('…');
  const cut = pieces.findIndex((piece) => {
    room -= size(piece);
    return room < 0;
  });
  return `${pieces.slice(0, cut).join('')}…`;
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

export function asEntity(character: string): string {
  return ENTITIES[character] ?? character;
}
