import type { JsonObject } from '../claude/values.ts';
import { BLOCK_BYTES, type Block, findLineEnd, NEWLINE, readAt } from './lines.ts';
import { pace } from './pace.ts';
import { parseRecord, readRecord, salvageRecord } from './parse-line.ts';

/** True ends the search. `nearby` ends it after the bytes that have been read already. */
type Verdict = boolean | 'nearby';
type Inspect = (record: JsonObject, offset: number) => Verdict | Promise<Verdict>;

const FIRST_WINDOW = 8 * 1024;
const STEP = 64 * 1024;
const FAR_BYTES = 512 * 1024 * 1024;

/** Finds earlier records of one file. What is sought is nearly always a line or two back. */
export class LookBack {
  /** Bytes that need not be read again. */
  held: Block | null = null;
  private readonly descriptor: number;
  /** What all searches together may read beyond their first window, so that fruitless ones cannot add up to hours. */
  private allowance: number;

  constructor(descriptor: number, fileSize: number) {
    this.descriptor = descriptor;
    this.allowance = FAR_BYTES + 2 * fileSize;
  }

  /** Shows `inspect` the records between two line starts whose lines hold `text`, last first. */
  async search(text: string, from: number, before: number, inspect: Inspect): Promise<void> {
    const needle = Buffer.from(text);
    for (let end = before, size = FIRST_WINDOW; end > from; size = Math.min(size * 4, BLOCK_BYTES)) {
      if (end < before) this.allowance -= size;
      if (end < before && this.allowance < 0) return;
      const start = Math.max(from, end - size);
      const block = this.bytesAt(start, end);
      // Windows overlap, so that no match is split between two.
      end = start > from ? start + Math.min(needle.length, size / 2) : from;
      for (let at = block.lastIndexOf(needle); at >= 0; ) {
        const opening = block.lastIndexOf(NEWLINE, at);
        const lineStart = opening >= 0 ? start + opening + 1 : await this.findLineStart(from, start);
        const closing = block.indexOf(NEWLINE, at);
        const bytes = lineStart >= start && closing >= 0 ? block.subarray(lineStart - start, closing) : null;
        const record = bytes ? (parseRecord(bytes) ?? salvageRecord(bytes)) : await this.recordAt(lineStart, before);
        const verdict = record && (await inspect(record, lineStart));
        if (verdict === true) return;
        end = verdict === 'nearby' ? from : Math.min(end, lineStart);
        at = opening > 0 ? block.lastIndexOf(needle, opening) : -1;
      }
      await pace();
    }
  }

  private bytesAt(start: number, end: number): Buffer {
    const { held } = this;
    if (held && start >= held.start) return held.bytes.subarray(start - held.start, end - held.start);
    return readAt(this.descriptor, Buffer.allocUnsafe(end - start), start, end);
  }

  private async findLineStart(from: number, inside: number): Promise<number> {
    for (let end = inside; end > from; end -= STEP) {
      const start = Math.max(from, end - STEP);
      const newline = this.bytesAt(start, end).lastIndexOf(NEWLINE);
      if (newline >= 0) return start + newline + 1;
      await pace();
    }
    return from;
  }

  private async recordAt(start: number, before: number): Promise<JsonObject | null> {
    const { end } = await findLineEnd(this.descriptor, Buffer.allocUnsafe(STEP), start, before);
    return readRecord(this.descriptor, { start, end: end ?? before });
  }
}
