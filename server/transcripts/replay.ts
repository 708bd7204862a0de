import type { Call } from '../../shared/call.ts';
import type { Answer } from '../../shared/guard.ts';
import type { Replay } from '../../shared/notice.ts';
import { isWorking } from '../../shared/states.ts';
import type { JsonObject } from '../claude/values.ts';
import type { GuardView, Monitor } from '../guards/monitor.ts';
import { showCalls } from '../guards/show-calls.ts';
import { stops } from '../probe/evidence.ts';
import { type CallPlace, callsToReplay, storeReplays } from '../store/notice-queries.ts';
import { callIn } from './calls.ts';
import { BLOCK_BYTES, findLineEnd, readAt } from './lines.ts';
import { LookBack } from './look-back.ts';
import { withFile } from './open-file.ts';
import { parseRecord } from './parse-line.ts';

const CALLS_AT_ONCE = 25;
const MOST_CALLS = 500;

/** Only a guard that is proven to work can say what it would have stopped. */
export function works({ guard }: GuardView): boolean {
  return !guard.probing && isWorking(guard.state);
}

/** Shows a guard, in the sandbox, the latest calls that ran while it was down. Nothing runs them. */
export async function replayUnchecked(monitor: Monitor, id: string, since: number, signal: AbortSignal): Promise<void> {
  for (let done = 0; done < MOST_CALLS && !signal.aborted; done += CALLS_AT_ONCE) {
    const view = monitor.find(id);
    const places = callsToReplay(monitor.db, id, since, CALLS_AT_ONCE);
    if (!view?.subject || !works(view) || places.length === 0) return;
    const calls = new Map<number, Call>();
    for (const place of places) {
      const call = await originalCall(place).catch(() => null);
      if (call) calls.set(place.id, call);
    }
    const answers = calls.size > 0 ? await showCalls(monitor, view.subject, [...calls.values()]) : [];
    // Answers from files that have changed meanwhile may be those of a guard that broke again.
    if (!answers || signal.aborted || monitor.find(id)?.subject?.fingerprint !== view.subject.fingerprint) return;
    const replays = new Map<number, Replay>(places.map((place) => [place.id, 'unavailable']));
    for (const [index, noticeId] of [...calls.keys()].entries()) replays.set(noticeId, replayOf(answers[index]));
    storeReplays(monitor.db, replays);
    monitor.events.emit('changed', 'notices');
  }
}

function replayOf(answer: Answer | undefined): Replay {
  if (!answer || answer.cutShort || answer.failure) return 'no-answer';
  return stops(answer) ? 'stopped' : 'passed';
}

/** The whole call as the transcript has it: the stored copy is redacted, and a secret may be just what a guard stops. */
function originalCall({ path, toolUseId, offset }: CallPlace): Promise<Call | null> {
  return withFile(path, async (descriptor, { size }) => {
    const callAt = async (start: number): Promise<Call | null> => {
      const record = await wholeRecordAt(descriptor, start, size);
      return record && callIn(record, toolUseId);
    };
    let call = offset !== null && offset < size ? await callAt(offset) : null;
    if (call) return call;
    // The file was rewritten, or the offset is that of a fork's copy.
    await new LookBack(descriptor, size).search(toolUseId, 0, size, async (record, start) => {
      call = callIn(record, toolUseId) && (await callAt(start));
      return call !== null;
    });
    return call;
  });
}

async function wholeRecordAt(descriptor: number, start: number, size: number): Promise<JsonObject | null> {
  const limit = Math.min(size, start + 4 * BLOCK_BYTES);
  const { end } = await findLineEnd(descriptor, Buffer.allocUnsafe(64 * 1024), start, limit);
  return end === null ? null : parseRecord(readAt(descriptor, Buffer.allocUnsafe(end - start), start, end));
}
