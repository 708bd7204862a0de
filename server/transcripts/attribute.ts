import { basename } from 'node:path';
import { matcherCovers } from '../claude/matcher.ts';
import { selectHooks, whyNotMatched } from '../claude/select.ts';
import type { Hook } from '../claude/types.ts';
import type { Inventory, Subject } from '../guards/types.ts';
import type { Attribution, Clue } from '../store/notice-attribution.ts';
import { joinBlock } from './block-text.ts';
import { storedText } from './stored-text.ts';

type Test = (subject: Subject) => boolean;

/** Enough of a reason to recognise it in a script's source. */
const QUOTED_LENGTH = 16;

/** The hook that a notice is about, or null when several or none fit: a wrong guess would raise a false alarm. */
export function attribute(clue: Clue, { setup, subjects }: Inventory): Attribution | null {
  const ofEvent = subjects.filter(({ hook }) => hook.event === clue.event);
  const recut = clue.kind === 'denied' ? recutDenial(clue, ofEvent) : null;
  const { command, detail } = recut ?? clue;
  const { call } = clue;
  const covers: Test = ({ hook }) => !call || matcherCovers(hook, call.tool);
  const isRun: Test = ({ hook }) =>
    selectHooks(setup, clue.event, call ?? { tool: clue.event, input: {} }).some((it) => it.hook === hook && it.chosen);
  const fitting =
    command === null
      ? ofEvent.filter((subject) => covers(subject) && couldBeNameless(subject.hook, clue))
      : ofEvent.filter(
          ({ hook }) => namesOf(hook, setup.launch.project).includes(command) || isCachedCopy(hook, command),
        );
  const [subject, ...others] = narrow(fitting, [
    covers,
    ({ hook }) => !hook.notLoaded,
    ({ hook }) => !call || whyNotMatched(hook, call, setup.launch) === null,
    (candidate) => isMentioned(candidate, detail),
    (candidate) => clue.kind !== 'denied' || mayDenyInJson(candidate),
    isRun,
  ]);
  return subject && others.length === 0 ? { guardId: subject.id, command, detail } : null;
}

/** Applies each test in turn, unless it would leave nobody. */
function narrow(subjects: Subject[], tests: Test[]): Subject[] {
  return tests.reduce((left, test) => {
    const passing = left.length > 1 ? left.filter(test) : left;
    return passing.length > 0 ? passing : left;
  }, subjects);
}

function commandLine({ command, args }: Hook): string {
  return [command, ...(args ?? [])].join(' ');
}

/** Every form in which a transcript may name the hook. A block has the plugin's folder filled in. */
function namesOf(hook: Hook, project: string): string[] {
  const line = commandLine(hook);
  const filled = line.replaceAll('${CLAUDE_PLUGIN_ROOT}', () => hook.source.pluginRoot ?? '${CLAUDE_PLUGIN_ROOT}');
  const names = [line, filled, filled.replaceAll('${CLAUDE_PROJECT_DIR}', () => project), hook.statusMessage];
  return names.flatMap((name) => (name ? storedText(name) : []));
}

/** A plugin's folder changes with each of its versions, and the folder above it does not. */
function isCachedCopy(hook: Hook, command: string): boolean {
  const root = hook.source.pluginRoot;
  const [before = '', after] = commandLine(hook).split('${CLAUDE_PLUGIN_ROOT}');
  if (!root?.includes('/plugins/cache/') || after === undefined) return false;
  return command.startsWith(before + root.slice(0, -basename(root).length)) && command.endsWith(after);
}

/** Brackets in a command or a reason can mislead the first split, and a known command settles it. */
function recutDenial({ command, detail }: Clue, subjects: Subject[]): { command: string; detail: string } | null {
  const text = joinBlock(command, detail);
  const known = subjects.map(({ hook }) => storedText(commandLine(hook)));
  const found = known.find((line) => text.startsWith(joinBlock(line, '')));
  return found === undefined ? null : { command: found, detail: text.slice(joinBlock(found, '').length) };
}

/** Whether this hook can leave such a notice with no command on it. */
function couldBeNameless(hook: Hook, { kind, detail }: Clue): boolean {
  if (hook.notLoaded || hook.dormant) return false;
  if (kind === 'async-error') return hook.background;
  if (kind !== 'error') return !hook.background;
  if (hook.type !== 'http') return false;
  const url = /^HTTP \d+ from (\S+)/.exec(detail)?.[1];
  const port = /^connect E[A-Z]+ \S+:(\d+)/.exec(detail)?.[1];
  return url ? url === storedText(hook.command) : !port || port === portOf(hook.command);
}

function portOf(url: string): string | null {
  if (!URL.canParse(url)) return null;
  const { port, protocol } = new URL(url);
  return port || (protocol === 'https:' ? '443' : '80');
}

/** The output names one of its scripts or its host, or its source holds the output's first words. */
function isMentioned({ hook, anatomy }: Subject, detail: string): boolean {
  const words = detail.trim().slice(0, QUOTED_LENGTH);
  if (hook.type === 'http') return URL.canParse(hook.command) && detail.includes(new URL(hook.command).host);
  const sources = [commandLine(hook), ...anatomy.files.map(({ text }) => text)];
  return (
    anatomy.files.some(({ use, path }) => use === 'script' && detail.includes(`/${basename(path)}`)) ||
    (words.length >= QUOTED_LENGTH / 2 && sources.some((source) => source.includes(words)))
  );
}

/** A hook whose source cannot be read is not ruled out. */
function mayDenyInJson({ hook, anatomy }: Subject): boolean {
  const scripts = anatomy.files.filter(({ use }) => use !== 'rules').map(({ text }) => text);
  const opaque = hook.type !== 'command' || scripts.includes('') || (scripts.length === 0 && anatomy.plain);
  return opaque || [commandLine(hook), ...scripts].some((source) => /deny|block/i.test(source));
}
