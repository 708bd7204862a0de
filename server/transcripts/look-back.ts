import type { JsonObject } from '../claude/values.ts';
import { BLOCK_BYTES, findLineEnd, NEWLINE, readAt } from './lines.ts';
import { pace } from './pace.ts';
import { parseRecord, readRecord, salvageRecord } from './parse-line.ts';

/** True ends the search. `nearby` ends it after the bytes that have been read already. */
type Verdict = boolean | 'nearby';
type Inspect = (record: JsonObject, offset: number) => Verdict | Promise<Verdict>;

const FIRST_WINDOW = 8 * 1024;
const FAR_BYTES = 512 * 1024 * 1024;

/** Finds earlier records of one file. What is sought is nearly always a line or two back. */
export class LookBack {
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
      const block = readAt(this.descriptor, Buffer.allocUnsafe(end - start), start, end);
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

  private async findLineStart(from: number, inside: number): Promise<number> {
    const buffer = Buffer.allocUnsafe(inside > from ? 64 * 1024 : 0);
    for (let end = inside; end > from; end -= buffer.length) {
      const start = Math.max(from, end - buffer.length);
      const newline = readAt(this.descriptor, buffer, start, end).lastIndexOf(NEWLINE);
      if (newline >= 0) return start + newline + 1;
      await pace();
    }
    return from;
  }

  private async recordAt(start: number, before: number): Promise<JsonObject | null> {
    const { end } = await findLineEnd(this.descriptor, Buffer.allocUnsafe(64 * 1024), start, before);
    return readRecord(this.descriptor, { start, end: end ?? before });
  }
}
