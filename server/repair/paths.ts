import { relative } from 'node:path';
import type { Hook } from '../claude/types.ts';
import { isWithin } from '../probe/paths.ts';
import type { Target } from '../probe/types.ts';
import type { Edit } from './draft.ts';
import { setValue } from './json-text.ts';
import { editSettings } from './settings-edit.ts';

/** Applies `change` to a hook's command and to each of its arguments. */
export function editCommand({ source, path, command, args }: Hook, change: (word: string) => string): Edit {
  const places = [
    { at: ['command'], text: command },
    ...(args ?? []).map((text, index) => ({ at: ['args', index], text })),
  ];
  return editSettings(source.file, (settings) =>
    places
      .filter(({ text }) => change(text) !== text)
      .reduce((edited, { at, text }) => setValue(edited, [...path, ...at], change(text)), settings),
  );
}

/** Replaces a word wherever it stands by itself in a command. */
export function replaceWord(command: string, word: string, replacement: string): string {
  return command.replace(new RegExp(`(?<![^\\s;&|(])${escapePattern(word)}(?![^\\s;&|)<>])`, 'g'), () => replacement);
}

export function escapePattern(text: string): string {
  return text.replace(/[^\w/]/g, '\\$&');
}

/** Whether a shell takes the text as it is, with or without quotes. */
export function isPlain(text: string): boolean {
  return /^[\p{L}\p{N}_./@+-]*$/u.test(text);
}

/** How a hook should name a file so that it is found from any folder, and on a teammate's machine. */
export function spellPath({ hook, setup }: Target, path: string): string {
  const { project, machine } = setup.launch;
  const anchors: [string, string | null][] = [
    ['CLAUDE_PLUGIN_ROOT', hook.source.kind === 'plugin' ? hook.source.pluginRoot : null],
    ['CLAUDE_PROJECT_DIR', isShared(hook) ? null : project],
    ['HOME', hook.args ? null : machine.home],
  ];
  const [variable, folder] = anchors.find(([, anchor]) => anchor && isWithin(path, anchor)) ?? [];
  if (variable && folder) return underVariable(hook, variable, relative(folder, path));
  return hook.args || isPlain(path) ? path : quoted(path);
}

export function underVariable(hook: Hook, variable: string, rest: string): string {
  return hook.args ? `\${${variable}}/${rest}` : `"$${variable}"/${isPlain(rest) ? rest : quoted(rest)}`;
}

/** Its settings apply in every project. */
export function isShared({ source }: Hook): boolean {
  return source.kind === 'user' || source.kind === 'managed';
}

function quoted(text: string): string {
  return `"${text.replace(/["$`\\]/g, '\\$&')}"`;
}
