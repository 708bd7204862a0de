import type { Answer } from '../../../shared/guard.ts';
import type { RunResult } from '../../claude/types.ts';

export interface ProcessRequest {
  file: string;
  args: string[];
  env: Record<string, string>;
  cwd: string;
  stdin: string;
  deadlineMs: number;
}

export type ProcessResult = RunResult & Pick<Answer, 'durationMs' | 'cutShort'>;

/** A file as it should be in a scratch copy. What is left out stays as it is on disk. */
export interface FileChange {
  path: string;
  /** Null for a file that is gone. */
  text?: string | null;
  executable?: boolean;
}

/** A scratch copy of `roots`, in which the path `/a/b` is found at `folder + '/a/b'`. */
export interface Copy {
  folder: string;
  roots: string[];
}

export type Work = { run: ProcessRequest } | { copy: Copy; files: FileChange[] };
export type Request = Work & { id: number };

export type Reply =
  | { id: number; result?: ProcessResult; error?: string }
  /** The first message: what the agent can see of the network. */
  | { interfaces: string[] }
  /** The last message, when hooks use too many processes or too much memory. */
  | { exhausted: true };

/** Points every mention of a copied folder at the copy. */
export function intoCopy(text: string, { folder, roots }: Copy): string {
  const escaped = roots.map((root) => root.replace(/[^\w/]/g, '\\$&')).join('|');
  return text.replace(
    new RegExp(`(?<![\\w.~/)}])(?<!\\$[\\w{}]+["'])(?:${escaped})(?![\\w.-])`, 'g'),
    (root) => folder + root,
  );
}
