import { asText, type JsonObject } from '../claude/values.ts';
import type { Batch, Waiting } from '../store/transcripts.ts';
import { parseBlock } from './block-text.ts';
import { callIn, callRan, resultsIn, type ToolResult, wasInterrupted } from './calls.ts';
import { causeOf } from './causes.ts';
import type { Line } from './lines.ts';
import type { LookBack } from './look-back.ts';
import { storedCall, storedText } from './stored-text.ts';

/** More calls than this are never under way at once, so the oldest will not be answered any more. */
const MOST_WAITING = 256;

// Searched for backwards, so each ends on its rarest byte.
const RESULT_KEY = Buffer.from('"tool_use_');
const CALL_TYPE = Buffer.from('"tool_use"');

/** Joins one file's notices to their calls and results by id, wherever in the file those are and whenever they come. */
export class Joiner {
  waiting: Waiting[];
  private readonly lookBack: LookBack;
  private readonly batch: Batch;

  constructor(waiting: Waiting[], lookBack: LookBack, batch: Batch) {
    this.waiting = waiting;
    this.lookBack = lookBack;
    this.batch = batch;
  }

  /** Looks before the notice's line, and leaves it waiting for whatever is not there. */
  async add(notice: Waiting, offset: number): Promise<void> {
    await this.lookBack.search(notice.toolUseId, 0, offset, async (record, at) => {
      await this.join(notice, record, at);
      // Lines are not always in order, so the result may stand just before its call.
      return !notice.needsCall && (!notice.needsResult || 'nearby');
    });
    if (notice.needsCall || notice.needsResult) this.waiting = [...this.waiting.slice(1 - MOST_WAITING), notice];
  }

  /** Whether a line is worth parsing for the sake of a waiting notice. */
  mayWant({ bytes }: Line): boolean {
    const holds = (key: Buffer): boolean => bytes === null || bytes.lastIndexOf(key) >= 0;
    return (
      (this.waiting.some(({ needsResult }) => needsResult) && holds(RESULT_KEY)) ||
      (this.waiting.some(({ needsCall }) => needsCall) && holds(CALL_TYPE))
    );
  }

  async see(record: JsonObject, offset: number): Promise<void> {
    for (const notice of this.waiting) await this.join(notice, record, offset);
    this.waiting = this.waiting.filter(({ needsCall, needsResult }) => needsCall || needsResult);
  }

  private async join(notice: Waiting, record: JsonObject, offset: number): Promise<void> {
    const { uuid, toolUseId } = notice;
    const call = notice.needsCall && callIn(record, toolUseId);
    if (call) {
      notice.needsCall = false;
      this.batch.calls.push({ uuid, call: storedCall(call), offset });
    }
    const result = notice.needsResult && resultsIn(record).find((other) => other.toolUseId === toolUseId);
    if (!result) return;
    notice.needsResult = false;
    if (notice.needsReason && result.errorText !== null) this.takeReason(uuid, result.errorText);
    const ran = callRan(record, result) ?? (await this.startedBeforeInterrupt(record, result, offset));
    if (ran !== null) this.batch.results.push({ uuid, ran });
  }

  /** A PermissionRequest hook's own record says only "deny". Which hook it was, and why, is in the result. */
  private takeReason(uuid: string, text: string): void {
    const { kind, command, detail } = parseBlock(text);
    const stored = storedText(kind === 'denied' ? text : detail);
    this.batch.reasons.push({
      uuid,
      kind,
      command: kind === 'denied' ? null : storedText(command ?? ''),
      detail: stored,
      cause: causeOf(kind, stored, null),
    });
  }

  private async startedBeforeInterrupt(record: JsonObject, result: ToolResult, offset: number): Promise<true | null> {
    let started = false;
    if (wasInterrupted(record)) {
      await this.lookBack.search(result.toolUseId, 0, offset, (earlier) => {
        started = earlier.type === 'call-started' && asText(earlier.toolUseId) === result.toolUseId;
        return started;
      });
    }
    return started || null;
  }
}
