import { redact } from '../../shared/redact.ts';
import type { FileDiff, Preview, RepairRun } from '../../shared/repair.ts';
import { decodeText } from '../claude/document.ts';
import { sha256 } from '../probe/anatomy/read-file.ts';
import type { FileChange, FileState, StoredRun } from '../store/repairs.ts';
import type { Plan } from './plan.ts';

export function previewOf({ repairs, changes, forecasts, withheld }: Plan): Preview {
  return { name: nameOf(changes), repairs, files: changes.map(diffOf), forecasts, withheld };
}

export function showRun({ id, at, undoneAt, repairs, changes }: StoredRun): RepairRun {
  return { id, at, undoneAt, repairs, files: changes.map(diffOf) };
}

/** Line ends are told in a remark, since they would otherwise mark every line as changed and show nothing. */
export function diffOf({ path, before, after }: FileChange): FileDiff {
  const [old, current] = [decodeText(before?.bytes ?? Buffer.alloc(0)), decodeText(after.bytes)];
  const remarks = [
    !before && 'The file is new.',
    before &&
      before.mode !== after.mode &&
      `Its mode changes from ${before.mode.toString(8)} to ${after.mode.toString(8)}.`,
    old.text.includes('\r\n') && !current.text.includes('\r\n') && 'Its line ends change from CRLF to LF.',
    old.encoding !== current.encoding && 'Its byte order mark is removed.',
  ];
  const shown = (text: string): string => redact(text.replaceAll('\r\n', '\n'));
  return {
    path,
    before: shown(old.text),
    after: shown(current.text),
    remarks: remarks.filter((remark) => typeof remark === 'string'),
  };
}

function nameOf(changes: FileChange[]): string | null {
  const digest = (file: FileState | null): unknown => file && [sha256(file.bytes), file.mode];
  const parts = changes.map(({ path, before, after }) => [path, digest(before), digest(after)]);
  return changes.length > 0 ? sha256(JSON.stringify(parts)).slice(0, 32) : null;
}
