import type { Call } from '../../shared/call.ts';
import type { Hook, Setup } from '../claude/types.ts';

export type Language = 'shell' | 'python' | 'javascript' | 'other';

/** A file that a hook runs or reads. */
export interface HookFile {
  path: string;
  /** `script`: named by the command. `code`: sourced, imported or run by a script. `rules`: read as data. */
  use: 'script' | 'code' | 'rules';
  /** Started as a program, so it needs its execute bit and a `#!` line. */
  runDirectly: boolean;
  /** The program that is given this file, as in `python3 guard.py`. */
  interpreter: string | null;
  /** The word in the command or script that names it, as written. */
  written: string;
  /** The script that names it; null when the command does. */
  namedIn: string | null;
  language: Language;
  /** Why it cannot be read: `ENOENT`, `EACCES`, `ELOOP`, `not-a-file`. */
  error: string | null;
  executable: boolean;
  /** SHA-256 of its bytes; null when unreadable. */
  hash: string | null;
  /** Empty for a binary, huge or unreadable file. */
  text: string;
}

/** A program that a hook starts by name. */
export interface Program {
  name: string;
  /** Where the hook's `PATH` has it; null if nowhere. */
  path: string | null;
  /** The script that names it; null when the command does. */
  namedIn: string | null;
}

/** A path in a shell script of which only a part can be read off. */
export interface ComputedPath {
  /** With `*` for what is unknown. */
  text: string;
  written: string;
}

/** What a hook is made of, found by reading it. */
export interface Anatomy {
  files: HookFile[];
  programs: Program[];
  /** Scripts that it runs or sources by a path that only running it could tell, as written. */
  untraced: string[];
  computed: ComputedPath[];
  /** Folders whose every file it uses. */
  folders: string[];
  /** The command is one program with arguments, so that program's exit code is the hook's. */
  plain: boolean;
}

/** A hook, with all that it takes to probe it. */
export interface Target {
  hook: Hook;
  setup: Setup;
  anatomy: Anatomy;
}

/** What the user wrote in `.claude/guardwatch.json`. */
export interface Expectation {
  kind: 'must-deny' | 'must-allow';
  call: Call;
  file: string;
}
