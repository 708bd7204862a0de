import { dirname, isAbsolute, relative, sep } from 'node:path';
import { realPathOf } from '../claude/disk.ts';
import { MAX_FOLDER_NAME, startFolderOf, transcriptFolderName } from '../claude/transcript-heads.ts';

/** The transcript of the session that started this subagent; null for a session's own. */
export function parentTranscript(file: string): string | null {
  const at = file.lastIndexOf(`${sep}subagents${sep}`);
  return at < 0 ? null : `${file.slice(0, at)}.jsonl`;
}

/** The folder that a transcript's session started in. A record's `cwd` follows `cd`, and so does a subagent's first. */
export function projectOf(root: string, file: string, cwd: string | null): string | null {
  const name = relative(root, file).split(sep)[0]?.slice(0, MAX_FOLDER_NAME);
  // The name is lossy but of the right length, so at most one folder above `cwd` has it, unless it was cut.
  if (cwd && isAbsolute(cwd) && name && name.length < MAX_FOLDER_NAME) {
    for (let folder = cwd; folder !== dirname(folder); folder = dirname(folder))
      if (transcriptFolderName(folder) === name) return folder;
  }
  const parent = parentTranscript(file);
  const first = (parent && startFolderOf(parent)) ?? startFolderOf(file);
  return first && realPathOf(first);
}
