import { isAbsolute, relative } from 'node:path';
import type { Call } from '../../shared/call.ts';
import type { Trial } from '../../shared/guard.ts';
import type { FileChange, ProcessRequest } from './agent/protocol.ts';
import { sourceOf } from './anatomy/anatomy.ts';
import { stdinReaders } from './anatomy/stdin.ts';
import { ask, copyWith, type Offer, type Prober } from './ask.ts';
import { type Experiment, type Misconception, passes, stops } from './evidence.ts';
import { environmentOf } from './needs.ts';
import { projectRootOf } from './paths.ts';
import type { HookFile, Target } from './types.ts';

/** How to offer a call to a guard that has this misconception, or null if its source shows no sign of it. */
type Accommodation = (prober: Prober, call: Call) => Promise<Offer | null> | Offer | null;

const MOST_CALLS = 12;
export const ERREXIT = /^([ \t]*set\b.*?)(?: -o errexit|(?<= -[a-z]*)e)/m;

const ACCOMMODATIONS: [Misconception, Accommodation][] = [
  ['input-in-variable', ({ target }, call) => inVariables(inventedVariables(target), call)],
  [
    'stdin-is-a-file',
    ({ target }) =>
      /\/dev\/stdin|\/(dev|proc\/self)\/fd\/0/.test(sourceOf(target)) ? { request: behind('cat | "$@"') } : null,
  ],
  ['stdin-read-twice', rereadableInput],
  [
    'errexit',
    (prober) => edited(prober, ({ text }) => text.replace(ERREXIT, '$1').replace(/^([ \t]*set) -$/m, '$1 +e')),
  ],
  ['project-root', ({ target }) => fromProjectRoot(target)],
  ['relative-path', ({ target }, call) => withRelativePath(target, call)],
  ['input-in-other-field', (_, call) => ({ payload: (payload) => underEveryName(payload, call) })],
  [
    'input-in-argument',
    ({ target }, call) => (/\$\{?1\b|argv/.test(sourceOf(target)) ? asArgument(target, call) : null),
  ],
];

/**
 * A guard that denies a call only once it is offered in a way that Claude Code never uses is dead, and the way names
 * the cause. A guard that already denies something can still be dead in part, in two of these ways.
 */
export async function findMisconception(
  prober: Prober,
  missed: Trial[],
  controls: Trial[],
  deniesSome: boolean,
  until: number,
): Promise<Experiment | null> {
  for (const [misconception, accommodate] of ACCOMMODATIONS) {
    if (deniesSome && misconception !== 'errexit' && misconception !== 'relative-path') continue;
    const worthTrying = missed.filter(({ answer }) => misconception !== 'errexit' || answer.failure === 'exit-code');
    for (const { call } of worthTrying.slice(0, MOST_CALLS)) {
      const offer = Date.now() < until ? await accommodate(prober, call) : null;
      if (!offer || !stops(await ask(prober, call, offer))) continue;
      const control = controls.find((trial) => trial.call.tool === call.tool)?.call;
      const controlOffer = control && (await accommodate(prober, control));
      if (control && controlOffer && passes(await ask(prober, control, controlOffer))) return { misconception, call };
      break;
    }
  }
  return null;
}

/** Variables that the guard reads as if they carried the call. */
export function inventedVariables(target: Target): string[] {
  const source = sourceOf(target);
  const env = environmentOf(target);
  const names = source.match(
    /\b(?:(?:CLAUDE|HOOK|TOOL)_\w*(?:INPUT|TOOL|NAME|COMMAND|FILE|PROMPT|PAYLOAD|ARG|PARAM|DATA|CONTENT)\w*|ARGUMENTS|USER_PROMPT)\b/g,
  );
  const isAssigned = (name: string): boolean => new RegExp(`\\b${name}\\s*=(?![=~]|.*${name})`).test(source);
  return [...new Set(names)].filter(
    (name) => !(name in env) && !/^CLAUDE_(PLUGIN|ENV)/.test(name) && !isAssigned(name),
  );
}

function inVariables(names: string[], { tool, input }: Call): Offer | null {
  const valueFor = (name: string): unknown => {
    if (/(NAME|TOOL)$/.test(name)) return tool;
    if (/COMMAND/i.test(name)) return input.command;
    if (/FILE|PATH/i.test(name)) return input.file_path;
    if (/CONTENT/i.test(name)) return input.content;
    return /PROMPT/i.test(name) ? input.prompt : JSON.stringify({ ...input, tool_name: tool, tool_input: input });
  };
  const variables = Object.fromEntries(names.map((name) => [name, String(valueFor(name) ?? '')]));
  return names.length > 0 ? { request: (request) => ({ ...request, env: { ...request.env, ...variables } }) } : null;
}

function underEveryName(payload: Record<string, unknown>, { tool, input }: Call): Record<string, unknown> {
  const names = (value: unknown, ...keys: string[]): Record<string, unknown> =>
    Object.fromEntries(keys.map((key) => [key, value]));
  const fields = {
    ...names(input.file_path, 'path', 'file', 'filePath', 'filepath', 'filename'),
    ...names(input.command, 'cmd', 'script', 'bash_command'),
    ...names(input.content ?? input.new_string, 'text', 'contents', 'new_content', 'file_text', 'newString'),
    ...names(input.prompt, 'user_prompt', 'userPrompt', 'message', 'user_message'),
    ...input,
  };
  const containers = names(
    fields,
    'tool_input',
    'toolInput',
    'input',
    'params',
    'parameters',
    'tool_params',
    'arguments',
    'args',
    'tool_args',
  );
  return { ...fields, ...names(tool, 'tool', 'toolName', 'name'), ...payload, ...containers };
}

function asArgument(target: Target, { input }: Call): Offer {
  const wantsJson = /json|\bjq\b/i.test(sourceOf(target));
  return {
    request(request) {
      const argument = wantsJson ? request.stdin : String(Object.values(input)[0]);
      const [flag = '', command] = request.args;
      return {
        ...request,
        args: target.hook.args ? [...request.args, argument] : [flag, `${command} "$1"`, 'sh', argument],
      };
    },
  };
}

function withRelativePath({ setup }: Target, { input }: Call): Offer | null {
  const path =
    typeof input.file_path === 'string' && isAbsolute(input.file_path)
      ? relative(setup.launch.project, input.file_path)
      : '..';
  return path.startsWith('..')
    ? null
    : { payload: (payload) => ({ ...payload, tool_input: { ...input, file_path: path } }) };
}

function fromProjectRoot({ setup }: Target): Offer | null {
  const root = projectRootOf(setup.launch);
  if (root === setup.launch.project) return null;
  return { cwd: root, request: (request) => ({ ...request, env: { ...request.env, CLAUDE_PROJECT_DIR: root } }) };
}

async function rereadableInput(prober: Prober): Promise<Offer | null> {
  const saved = `${prober.session?.scratch}/input`;
  const offer = await edited(prober, (file) => {
    const readers = stdinReaders(file);
    if (readers.length < 2) return file.text;
    return readers.reduceRight(
      (text, { start, end, fromFile }) => text.slice(0, start) + fromFile(saved) + text.slice(end),
      file.text,
    );
  });
  return offer && { ...offer, request: behind(`cat > '${saved}'; exec "$@"`) };
}

/** Runs the hook as "$@" in a shell script. */
function behind(script: string): (request: ProcessRequest) => ProcessRequest {
  return (request) => ({ ...request, file: '/bin/sh', args: ['-c', script, 'sh', request.file, ...request.args] });
}

async function edited(prober: Prober, edit: (file: HookFile) => string): Promise<Offer | null> {
  const changes = prober.target.anatomy.files.flatMap((file): FileChange[] => {
    const text = file.use === 'rules' ? file.text : edit(file);
    return text === file.text ? [] : [{ path: file.path, text }];
  });
  const copy = changes.length > 0 ? await copyWith(prober, changes) : null;
  return copy && { copy };
}
