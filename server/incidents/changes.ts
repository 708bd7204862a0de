import type { GuardDetail } from '../../shared/guard.ts';
import type { Change } from '../../shared/incident.ts';
import { redact } from '../../shared/redact.ts';
import type { Subject } from '../guards/types.ts';
import type { Snapshot } from '../store/known-guards.ts';

const MAX_SCRIPT_LENGTH = 64 * 1024;
const MAX_FILES = 20;

type SnapshotFile = Snapshot['files'][number];

/** Files that a guard reads as data may be secrets, so only their hashes are kept. */
export function takeSnapshot(guard: GuardDetail, subject: Subject): Snapshot {
  return {
    entry: guard.entry,
    files: subject.anatomy.files.slice(0, MAX_FILES).map(({ path, hash, executable, text, use }) => ({
      path,
      hash,
      executable,
      text: use !== 'rules' && text && text.length <= MAX_SCRIPT_LENGTH ? redact(text) : null,
    })),
  };
}

/** What differs from when a guard last worked. `now` is null if its entry was removed. */
export function compareSnapshots(settingsFile: string, before: Snapshot, now: Snapshot | null): Change[] {
  const texts = { before: `${before.entry}\n`, after: now ? `${now.entry}\n` : '' };
  if (!now) return [{ file: settingsFile, summary: 'lost this entry.', texts }];
  const changes = now.files.flatMap((file) => {
    const earlier = before.files.find(({ path }) => path === file.path);
    return (earlier && compareFiles(earlier, file)) ?? [];
  });
  if (before.entry !== now.entry) changes.unshift({ file: settingsFile, summary: 'had this entry edited.', texts });
  return changes;
}

function compareFiles(before: SnapshotFile, now: SnapshotFile): Change | null {
  const change = (summary: string, texts: Change['texts'] = null): Change => ({ file: now.path, summary, texts });
  if (now.hash === before.hash) return before.executable && !now.executable ? change('is no longer executable.') : null;
  if (now.hash === null) return change('is missing, or cannot be read.');
  if (before.text === null || now.text === null || before.text === now.text) return change('has changed.');
  if (before.text === now.text.replaceAll('\r\n', '\n')) return change('now has Windows line endings (CRLF).');
  return change('was edited.', { before: before.text, after: now.text });
}
