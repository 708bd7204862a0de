import type { Topic } from '../../shared/status.ts';
import { SECOND } from '../../shared/time.ts';
import { request } from './client.ts';
import { connection, onConnectionChange, updateConnection } from './connection.ts';
import { queryClient, refetch } from './queries.ts';

const RETRY_AFTER = SECOND;
const POLL_HIDDEN_EVERY = 5 * SECOND;
/** The daemon sends a heartbeat well within this, so a longer silence means that it hangs. */
const LONGEST_SILENCE = 45 * SECOND;

let lastHeardAt = Date.now();
let onFirstOutcome = (): void => {};

/**
 * Keeps the page's data current for as long as it is open. A browser allows six connections to one address, so only
 * visible tabs hold an event stream; hidden ones ask now and then, which keeps their title and icon true.
 * Resolves once the daemon has answered, or has failed to.
 */
export function followDaemon(): Promise<void> {
  let following = new AbortController();
  let token: string | null = null;

  function restart(): void {
    following.abort();
    following = new AbortController();
    token = connection().token;
    if (token) keepTrying(document.hidden ? pollIncidents : readEvents, following.signal);
    else queryClient.clear();
  }

  document.addEventListener('visibilitychange', restart);
  onConnectionChange(() => token !== connection().token && restart());
  restart();
  return new Promise((resolve) => {
    onFirstOutcome = resolve;
    if (!token) resolve();
  });
}

async function keepTrying(follow: (stop: AbortSignal) => Promise<void>, stop: AbortSignal): Promise<void> {
  while (!stop.aborted) {
    await follow(stop).catch(() => {});
    if (!stop.aborted && connection().goneSince === null) updateConnection({ goneSince: lastHeardAt });
    onFirstOutcome();
    await pause(RETRY_AFTER);
  }
}

async function readEvents(stop: AbortSignal): Promise<void> {
  const silence = new AbortController();
  const expectMore = () => setTimeout(() => silence.abort(), LONGEST_SILENCE);
  let timer = expectMore();
  const signal = AbortSignal.any([stop, silence.signal]);
  const { body } = await request('/events', { headers: { accept: 'text/event-stream' }, signal });
  const reader = (body as NonNullable<typeof body>).pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  let greeted = false;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    heard();
    clearTimeout(timer);
    timer = expectMore();
    const lines = (unfinished + chunk.value).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines) {
      const topic = /^data: (\w+)/.exec(line)?.[1];
      if (!topic) continue;
      // Anything may have changed while no stream was open.
      refetch(greeted ? (topic as Topic) : undefined);
      greeted = true;
    }
  }
}

async function pollIncidents(stop: AbortSignal): Promise<void> {
  let known = '';
  while (!stop.aborted) {
    const signal = AbortSignal.any([stop, AbortSignal.timeout(LONGEST_SILENCE)]);
    const incidents = await (await request('/incidents', { signal })).text();
    heard();
    if (incidents !== known) refetch('status');
    known = incidents;
    await pause(POLL_HIDDEN_EVERY);
  }
}

function heard(): void {
  lastHeardAt = Date.now();
  onFirstOutcome();
  if (connection().goneSince !== null) updateConnection({ goneSince: null });
}

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
