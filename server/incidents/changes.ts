import { structuredPatch } from 'diff';
import type { GuardDetail } from '../../shared/guard.ts';
import type { Change } from '../../shared/incident.ts';
import { redact } from '../../shared/redact.ts';
import { shorten } from '../../shared/wording.ts';
import type { Subject } from '../guards/types.ts';
import type { Snapshot } from '../store/known-guards.ts';

const MAX_SCRIPT_LENGTH = 64 * 1024;
const MAX_FILES = 20;
const MAX_CHANGED_LINES = 200;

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
  if (!now) return [{ file: settingsFile, summary: 'This entry was removed.', lines: diffLines(before.entry, '') }];
  const changes = now.files.flatMap((file) => {
    const earlier = before.files.find(({ path }) => path === file.path);
    return earlier ? (compareFiles(earlier, file) ?? []) : [];
  });
  if (before.entry === now.entry) return changes;
  return [
    { file: settingsFile, summary: 'Its entry was edited.', lines: diffLines(before.entry, now.entry) },
    ...changes,
  ];
}

function compareFiles(before: SnapshotFile, now: SnapshotFile): Change | null {
  const change = (summary: string, lines: string[] = []): Change => ({ file: now.path, summary, lines });
  if (now.hash === before.hash)
    return before.executable && !now.executable ? change('It is no longer executable.') : null;
  if (now.hash === null) return change('It is missing, or cannot be read.');
  if (before.text === null || now.text === null) return change('Its content changed.');
  if (before.text !== now.text && before.text === now.text.replaceAll('\r\n', '\n'))
    return change('Its line endings changed to Windows ones (CRLF).');
  const lines = diffLines(before.text, now.text);
  return change(lines.length > 0 ? 'It was edited.' : 'Its content changed.', lines);
}

/** Empty when so much differs that a diff would be slow to make and no use to read. */
function diffLines(before: string, now: string): string[] {
  const ended = (text: string): string => (text === '' || text.endsWith('\n') ? text : `${text}\n`);
  const options = { context: 3, maxEditLength: MAX_CHANGED_LINES };
  const hunks = structuredPatch('', '', ended(before), ended(now), '', '', options)?.hunks ?? [];
  return hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines.map((line) => shorten(line, 500)),
  ]);
}
