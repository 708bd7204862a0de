import { isUtf8 } from 'node:buffer';
import { readSync } from 'node:fs';
import { pace } from './pace.ts';

/** Where a line lies in its file. `end` is the place of its newline. */
export interface Extent {
  start: number;
  end: number;
}

export interface Line extends Extent {
  /** Null for a line longer than the buffer. Valid only until the visitor returns. */
  bytes: Buffer | null;
  /** It has words that Claude Code writes about hooks, if only in a quotation. */
  marked: boolean;
}

/** Whole lines that are in memory, and where in the file they start. */
export interface Block {
  bytes: Buffer;
  start: number;
}

export interface LineVisitor {
  /** While true, every line is visited; otherwise only those that are marked, long or not shaped like a record. */
  wantsAll(): boolean;
  visit(line: Line): Promise<void>;
  invalidText(): void;
  /** Told of each block before its lines, and with null when the buffer is about to be written over. */
  hold(block: Block | null): void;
  /** Called between blocks; false ends the scan. */
  goesOn(): boolean;
}

export const BLOCK_BYTES = 1 << 20;
export const NEWLINE = 0x0a;

const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
const HOOK = Buffer.from('hook');
const MARK =
  /^(?:_(?:(?:non_)?blocking_error|cancelled|permission_decision|response|success)"| error: | feedback:|:\\n)/;
const LONGEST_MARK = 32;
const MARK_STARTS = new Set(Buffer.from('_ :'));

export function readAt(descriptor: number, buffer: Buffer, start: number, end: number): Buffer {
  return buffer.subarray(0, readSync(descriptor, buffer, 0, Math.min(buffer.length, end - start), start));
}

/** Goes through the finished lines between two offsets, and returns the offset after the last one. */
export async function scanLines(
  descriptor: number,
  buffer: Buffer,
  { start: from, end: to }: Extent,
  visitor: LineVisitor,
): Promise<number> {
  let offset = from;
  while (offset < to && visitor.goesOn()) {
    const block = readAt(descriptor, buffer, offset, to);
    const whole = block.subarray(0, block.lastIndexOf(NEWLINE) + 1);
    if (whole.length > 0) {
      visitor.hold({ bytes: whole, start: offset });
      await scanBlock(whole, offset, visitor);
      visitor.hold(null);
      offset += whole.length;
    } else {
      const { end, marked } = await findLineEnd(descriptor, buffer, offset, to);
      if (end === null) break;
      await visitor.visit({ start: offset, end, bytes: null, marked });
      offset = end + 1;
    }
    await pace();
  }
  return offset;
}

async function scanBlock(block: Buffer, offset: number, visitor: LineVisitor): Promise<void> {
  const marks = marksIn(block);
  const valid = isUtf8(block);
  for (let start = 0, end = 0; start < block.length; start = end + 1) {
    end = block.indexOf(NEWLINE, start);
    let marked = false;
    for (; marks.length > 0 && (marks.at(-1) as number) < end; marks.pop()) marked = true;
    if (!valid && !isUtf8(block.subarray(start, end))) visitor.invalidText();
    if (marked || block[start] !== OPEN_BRACE || block[end - 1] !== CLOSE_BRACE || visitor.wantsAll())
      await visitor.visit({ start: offset + start, end: offset + end, bytes: block.subarray(start, end), marked });
  }
}

/** Last first. Searching backwards keys on the rare "k" instead of the common "h", which is about three times as fast. */
function marksIn(block: Buffer): number[] {
  const marks = [];
  for (let at = block.lastIndexOf(HOOK); at > 0; at = block.lastIndexOf(HOOK, at - 1)) {
    const after = at + HOOK.length;
    if (MARK_STARTS.has(block[after] ?? 0) && MARK.test(block.toString('latin1', after, after + LONGEST_MARK)))
      marks.push(at);
  }
  return marks;
}

/** `end` is null if no newline comes before `to`. */
export async function findLineEnd(
  descriptor: number,
  buffer: Buffer,
  from: number,
  to: number,
): Promise<{ end: number | null; marked: boolean }> {
  let marked = false;
  for (let offset = from; ; offset += buffer.length - 2 * LONGEST_MARK) {
    const block = readAt(descriptor, buffer, offset, to);
    const newline = block.indexOf(NEWLINE);
    marked ||= marksIn(newline < 0 ? block : block.subarray(0, newline)).length > 0;
    if (newline >= 0) return { end: offset + newline, marked };
    if (block.length < buffer.length) return { end: null, marked };
    await pace();
  }
}
