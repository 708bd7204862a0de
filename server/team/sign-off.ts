import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod/mini';
import { CELL_STATUSES, LONGEST_NOTE, type Review, type SkippedFile } from '../../shared/team.ts';
import { FileCache } from './file-cache.ts';
import { timeSchema } from './report/format.ts';
import { snapshotOf } from './review/changes.ts';
import { folderError, type Loaded, readStoredFile } from './stored-file.ts';

const SIGN_OFF_FOLDER = 'sign-offs';
const SIGN_OFF = { format: 'guardwatch-sign-off', version: 1, noun: 'sign-off' } as const;

const signOffSchema = z.object({
  at: timeSchema,
  by: z.string(),
  note: z.string(),
  rows: z.array(z.object({ key: z.string(), title: z.string() })),
  machines: z.array(
    z.object({
      id: z.string(),
      label: z.string(),
      heard: z.boolean(),
      claudeVersions: z.array(z.string()),
      /** The row's place in `rows`, its status, and its script hashes. */
      cells: z.array(z.tuple([z.int(), z.enum(CELL_STATUSES), z.string()])),
    }),
  ),
});

/** A review marked as done, with how things stood, so that the next can open on what changed. */
export type SignOff = z.infer<typeof signOffSchema>;

/** Each sign-off is a file of its own, so two leads never write the same one and earlier ones stay on record. */
export async function writeSignOff(folder: string, review: Review, by: string, note: string): Promise<string> {
  if (note.length > LONGEST_NOTE) throw new Error(`A note can have at most ${LONGEST_NOTE} characters.`);
  const signOff: SignOff = { at: review.at, by, note: note.trim(), ...snapshotOf(review.machines, review.rows) };
  const file = join(folder, SIGN_OFF_FOLDER, `${new Date(review.at).toISOString().replaceAll(':', '-')}.json`);
  try {
    await mkdir(join(folder, SIGN_OFF_FOLDER), { recursive: true });
    await writeFileAtomic(
      file,
      `${JSON.stringify({ format: SIGN_OFF.format, version: SIGN_OFF.version, ...signOff })}\n`,
    );
  } catch (error) {
    throw folderError('write to', folder, error);
  }
  return file;
}

function readSignOff(path: string): Loaded<SignOff> {
  return readStoredFile(path, SIGN_OFF, signOffSchema);
}

/** The newest that can be read. */
export async function readLastSignOff(
  folder: string,
  cache = new FileCache<SignOff>(),
): Promise<{ signOff: SignOff | null; skipped: SkippedFile[] }> {
  const names = await readdir(join(folder, SIGN_OFF_FOLDER)).catch(() => []);
  const skipped: SkippedFile[] = [];
  const files = names.filter((name) => /^\d{4}-.*\.json$/.test(name)).sort();
  for (const name of files.reverse()) {
    const file = join(SIGN_OFF_FOLDER, name);
    const [{ value, problem }] = (await cache.read([join(folder, file)], readSignOff)) as [Loaded<SignOff>];
    if (value) return { signOff: value, skipped };
    skipped.push({ file, reason: problem, mayHideMachine: false });
  }
  return { signOff: null, skipped };
}
