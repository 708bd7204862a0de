import { isObject, type JsonObject, parseJson } from '../claude/values.ts';
import { BLOCK_BYTES, type Extent, readAt } from './lines.ts';
import { pace } from './pace.ts';

const KEPT_OF_A_STRING = 16 * 1024;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const LETTER_U = 0x75;

export function parseRecord(bytes: Buffer): JsonObject | null {
  const value = parseJson(bytes.toString().trim());
  return isObject(value) ? value : null;
}

/** After a crash, the next session's first record lands on the same line as the cut-off one. */
export function salvageRecord(bytes: Buffer): JsonObject | null {
  const start = bytes.lastIndexOf('{"parentUuid"');
  return start > 0 ? parseRecord(bytes.subarray(start)) : null;
}

/** The record on a line of any length. A long line's strings are cut short, and if that is not enough it gives null. */
export async function readRecord(descriptor: number, line: Extent): Promise<JsonObject | null> {
  const length = line.end - line.start;
  if (length > BLOCK_BYTES) return parseRecord(await readShortened(descriptor, line));
  const bytes = readAt(descriptor, Buffer.allocUnsafe(length), line.start, line.end);
  return parseRecord(bytes) ?? salvageRecord(bytes);
}

async function readShortened(descriptor: number, { start, end }: Extent): Promise<Buffer> {
  const buffer = Buffer.allocUnsafe(256 * 1024);
  const shortener = new StringShortener();
  for (let offset = start; offset < end && !shortener.full; offset += buffer.length) {
    shortener.add(readAt(descriptor, buffer, offset, end));
    await pace();
  }
  return shortener.output.subarray(0, shortener.length);
}

/** Copies JSON, leaving out the middle of every long string without ever cutting inside an escape. */
class StringShortener {
  readonly output = Buffer.allocUnsafe(2 * BLOCK_BYTES);
  length = 0;
  /** Bytes of the current string so far; -1 outside a string. */
  private inString = -1;
  /** Bytes still to come of the current escape; -1 straight after its backslash. */
  private inEscape = 0;
  private skipping = false;

  get full(): boolean {
    return this.length >= this.output.length;
  }

  add(bytes: Buffer): void {
    for (let index = 0; index < bytes.length; index++) {
      const byte = bytes[index] as number;
      if (this.inEscape !== 0) {
        this.inEscape = this.inEscape > 0 ? this.inEscape - 1 : byte === LETTER_U ? 4 : 0;
      } else if (byte === QUOTE) {
        this.inString = this.inString < 0 ? 0 : -1;
        this.skipping = false;
      } else if (this.inString >= 0) {
        this.skipping ||= ++this.inString > KEPT_OF_A_STRING;
        if (byte === BACKSLASH) this.inEscape = -1;
      }
      if (!this.skipping && !this.full) this.output[this.length++] = byte;
    }
  }
}
