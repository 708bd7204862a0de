import { basename, extname } from 'node:path';
import type { Language } from '../types.ts';

/** A larger script is a bundle: its strings are no guide to what it does. */
export const MOST_SEARCHED_CHARACTERS = 100_000;

const INTERPRETERS: [RegExp, Language][] = [
  [/^(ba|da|z|k|a)?sh$/, 'shell'],
  [/^(python|pypy)[\d.]*$|^(uv|uvx|poetry|pipenv|pipx)$/, 'python'],
  [/^(node|nodejs|bun|bunx|deno|tsx|ts-node|npx|pnpm|yarn)$/, 'javascript'],
  [/^(ruby|perl|php|pwsh|lua)$/, 'other'],
];

const EXTENSIONS: [RegExp, Language][] = [
  [/^\.(ba|z)?sh$/, 'shell'],
  [/^\.py$/, 'python'],
  [/^\.[cm]?[jt]s$/, 'javascript'],
  [/^\.(rb|pl|php|ps1|lua)$/, 'other'],
];

const SHELL_BUILTINS = new Set(
  `. : [ alias break builtin cd command continue declare echo eval exec exit export false getopts hash kill let local mapfile
  printf pwd read readarray readonly return set shift shopt source test trap true type typeset ulimit umask unset wait`.split(
    /\s+/,
  ),
);

/** What machines that run Claude Code come with. Of these, a fault takes away only git, which slim images lack. */
const BASE_PROGRAMS = new Set(
  `awk base64 basename bash cat chmod cmp comm cp cut dash date diff dirname egrep env expr fgrep find git grep head hostname id
  ln ls mkdir mktemp mv nice nohup od paste printenv ps readlink realpath rm rmdir sed seq sh sleep sort stat tail tee timeout
  touch tr uname uniq wc which whoami xargs`.split(/\s+/),
);

export function interpreterLanguage(program: string): Language | undefined {
  return INTERPRETERS.find(([pattern]) => pattern.test(basename(program)))?.[1];
}

export function extensionLanguage(path: string): Language | undefined {
  return EXTENSIONS.find(([pattern]) => pattern.test(extname(path)))?.[1];
}

/** The words of a script's `#!` line, without `env` and its options. A byte order mark before it is passed over. */
export function shebangOf(text: string): string[] {
  const words = /^\uFEFF?#!(.*)/.exec(text)?.[1]?.trim().split(/\s+/) ?? [];
  if (basename(words[0] ?? '') !== 'env') return words;
  return words.slice(words.findIndex((word, index) => index > 0 && !/^-|=/.test(word)));
}

export function isShellBuiltin(name: string): boolean {
  return SHELL_BUILTINS.has(name);
}

export function isBaseProgram(program: string): boolean {
  return BASE_PROGRAMS.has(basename(program));
}

/** Programs that only make a sound or show a message. */
export function isNotifier(program: string): boolean {
  return /^(afplay|aplay|paplay|play|say|osascript|notify-send|terminal-notifier|logger|tmux|tput|powershell(\.exe)?)$/.test(
    basename(program),
  );
}
