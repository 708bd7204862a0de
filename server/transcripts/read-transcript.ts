import type { Stats } from 'node:fs';
import { crc32 } from 'node:zlib';
import { asText, type JsonObject } from '../claude/values.ts';
import { supports, versionIn } from '../claude/versions.ts';
import type { Batch, Cursor } from '../store/transcripts.ts';
import { causeOf } from './causes.ts';
import { Joiner } from './joiner.ts';
import { BLOCK_BYTES, type Block, type Line, type LineVisitor, readAt, scanLines } from './lines.ts';
import { LookBack } from './look-back.ts';
import { stampOf, withFile } from './open-file.ts';
import { pace } from './pace.ts';
import { parseRecord, readRecord, salvageRecord } from './parse-line.ts';
import { PermissionModes } from './permission-mode.ts';
import { repeats, type Sighting, sightingsIn, successIn } from './records.ts';
import { projectOf } from './session.ts';
import { storedText } from './stored-text.ts';

/** What the readings of one import share. */
export interface Import {
  root: string;
  buffer: Buffer;
  batch: Batch;
  /** Called between blocks, so that the batch can be stored. False stops the reading where it is. */
  goesOn(): boolean;
}

const CHECKED_BYTES = 512;

export function newCursor(path: string, rewritten = 0): Cursor {
  return {
    path,
    stamp: '',
    inode: 0,
    offset: 0,
    checksum: 0,
    waiting: [],
    error: null,
    corrupt: 0,
    invalidText: 0,
    long: 0,
    unfinished: 0,
    rewritten,
    notRecorded: 0,
  };
}

/** Adds what is new in a transcript to the batch, and returns where to go on from. */
export function readTranscript(known: Cursor, job: Import): Promise<Cursor> {
  return withFile(known.path, async (descriptor, stats) => {
    const cursor = resume(known, descriptor, stats);
    if (cursor.offset === 0) cursor.notRecorded = Number(recordsNoFailures(descriptor, stats));
    const reading = new Reading(cursor, descriptor, stats, job);
    const offset = await scanLines(descriptor, job.buffer, { start: cursor.offset, end: stats.size }, reading);
    const stopped = !job.goesOn();
    const waiting = reading.joiner.waiting.map((notice) => ({ ...notice }));
    const unfinished = !stopped && offset < stats.size && !(await reading.readLastLine(offset));
    const [stamp, checksum] = [stopped ? '' : stampOf(stats), checksumOf(descriptor, offset)];
    return Object.assign(cursor, {
      stamp,
      inode: stats.ino,
      offset,
      checksum,
      waiting,
      unfinished: Number(unfinished),
    });
  });
}

function resume(known: Cursor, descriptor: number, stats: Stats): Cursor {
  if (known.offset === 0) return newCursor(known.path, known.rewritten);
  const same =
    stats.ino === known.inode && stats.size >= known.offset && checksumOf(descriptor, known.offset) === known.checksum;
  if (!same) return newCursor(known.path, 1);
  // Changed but no longer than before: touched, or edited in the middle.
  const edited = stats.size === known.offset && known.stamp !== '' && known.stamp !== stampOf(stats);
  return edited ? newCursor(known.path, known.rewritten) : { ...known, error: null };
}

const peek = Buffer.allocUnsafe(2048);
const checked = peek.subarray(0, CHECKED_BYTES);

/** Old versions name themselves near the start of a record. */
function recordsNoFailures(descriptor: number, { size }: Stats): boolean {
  const written = /"version": ?"([\d.]+)"/.exec(readAt(descriptor, peek, 0, size).toString('latin1'))?.[1];
  return !supports(versionIn(written), 'hookAttachments');
}

/** Of the first and the last bytes that were read. */
function checksumOf(descriptor: number, offset: number): number {
  const head = crc32(readAt(descriptor, checked, 0, offset));
  return crc32(readAt(descriptor, checked, Math.max(0, offset - CHECKED_BYTES), offset), head);
}

class Reading implements LineVisitor {
  readonly joiner: Joiner;
  private readonly lookBack: LookBack;
  private readonly modes: PermissionModes;
  private readonly cursor: Cursor;
  private readonly descriptor: number;
  private readonly stats: Stats;
  private readonly job: Import;
  private project: string | null = null;

  constructor(cursor: Cursor, descriptor: number, stats: Stats, job: Import) {
    this.lookBack = new LookBack(descriptor, stats.size);
    this.joiner = new Joiner(cursor.waiting, this.lookBack, job.batch);
    this.modes = new PermissionModes(cursor.path, this.lookBack);
    this.cursor = cursor;
    this.descriptor = descriptor;
    this.stats = stats;
    this.job = job;
  }

  wantsAll(): boolean {
    return this.joiner.waiting.length > 0;
  }

  goesOn(): boolean {
    return this.job.goesOn();
  }

  hold(block: Block | null): void {
    this.lookBack.held = block;
  }

  invalidText(): void {
    this.cursor.invalidText++;
  }

  async visit(line: Line): Promise<void> {
    const { bytes } = line;
    if (bytes === null) this.cursor.long++;
    const wanted = line.marked || this.joiner.mayWant(line);
    if (!wanted && (bytes === null || looksWhole(bytes))) return;
    let record = bytes ? parseRecord(bytes) : await readRecord(this.descriptor, line);
    if (!record) {
      this.cursor.corrupt++;
      record = bytes && salvageRecord(bytes);
    }
    if (record) await this.take(record, line.start);
    await pace();
  }

  /** A whole record that lacks only its newline is taken now, and again later: that does no harm. */
  async readLastLine(start: number): Promise<boolean> {
    const line = { start, end: this.stats.size };
    const record = line.end - start <= BLOCK_BYTES && (await readRecord(this.descriptor, line));
    if (record) await this.take(record, start);
    return Boolean(record);
  }

  private async take(record: JsonObject, offset: number): Promise<void> {
    await this.joiner.see(record, offset);
    for (const [index, sighting] of sightingsIn(record).entries())
      await this.addNotice(sighting, index, record, offset);
    const success = successIn(record);
    if (success) {
      const [command, detail] = [storedText(success.command), storedText(success.detail)];
      const project = this.projectOf(record) ?? '';
      const { event, remark, tool } = success;
      this.job.batch.successes.push({ event, remark, tool, command, detail, project, at: this.timeOf(record) });
    }
  }

  private async addNotice(sighting: Sighting, index: number, record: JsonObject, offset: number): Promise<void> {
    const { kind, event, tool, toolUseId, exitCode, ran } = sighting;
    const { path } = this.cursor;
    // Forks copy records with their uuid, so that alone tells a notice from its copies.
    const uuid = `${asText(record.uuid) ?? `${path}@${offset}`}${index > 0 ? `#${index}` : ''}`;
    const at = this.timeOf(record);
    const detail = storedText(sighting.detail);
    const command = sighting.command && storedText(sighting.command);
    const cause = causeOf(kind, detail, exitCode);
    const mayRepeat = record.type === 'attachment' && !toolUseId && kind === 'denied';
    if (mayRepeat && (await this.repeatsParent(record, offset))) {
      this.job.batch.reasons.push({ uuid: String(record.parentUuid), kind, command, detail, cause });
      return;
    }
    const mayHaveRun = event === 'PreToolUse' && toolUseId !== null && ran === null;
    const permissionMode = mayHaveRun ? await this.modes.at(offset, at) : null;
    this.job.batch.notices.push({
      uuid,
      kind,
      event,
      toolUseId,
      exitCode,
      tool,
      ran,
      at,
      path,
      detail,
      permissionMode,
      command,
      cause,
      project: this.projectOf(record),
      cwd: asText(record.cwd),
      version: asText(record.version),
      sessionId: asText(record.sessionId),
    });
    if (toolUseId === null) return;
    const needsReason = event === 'PermissionRequest' && kind === 'denied';
    await this.joiner.add({ uuid, toolUseId, needsCall: true, needsResult: ran === null, needsReason }, offset);
  }

  private async repeatsParent(record: JsonObject, offset: number): Promise<boolean> {
    let found = false;
    await this.lookBack.search(String(record.parentUuid), 0, offset, (earlier) => {
      found = earlier.uuid === record.parentUuid && repeats(record, earlier);
      return earlier.uuid === record.parentUuid;
    });
    return found;
  }

  private projectOf(record: JsonObject): string | null {
    this.project ??= projectOf(this.job.root, this.cursor.path, asText(record.cwd));
    return this.project;
  }

  private timeOf(record: JsonObject): number {
    return Date.parse(asText(record.timestamp) ?? '') || Math.round(this.stats.mtimeMs);
  }
}

/** Blank, or in braces. Lines that say nothing of hooks are checked no further: parsing them all takes ten times as long. */
function looksWhole(bytes: Buffer): boolean {
  const ends = `${bytes.toString('utf8', 0, 16)}${bytes.toString('utf8', Math.max(0, bytes.length - 16))}`.trim();
  return ends === '' || (ends.startsWith('{') && ends.endsWith('}'));
}
