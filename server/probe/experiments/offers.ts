// Ways to hand a guard its call that Claude Code never uses, and that guards are written for all the same.
import { relative } from 'node:path';
import type { Call } from '../../../shared/call.ts';
import { codeOf } from '../anatomy/anatomy.ts';
import type { Offer } from '../ask.ts';
import { fieldsOf } from '../canaries/coverage.ts';
import { environmentOf } from '../needs.ts';
import { isWithin, projectRootOf } from '../paths.ts';
import type { Target } from '../types.ts';

/** Null for a call that this way does not apply to. */
export type OfferOf = (call: Call) => Offer | null;

const READS_VARIABLE = /(?:\$\{?|\benv\.|\b(?:environ|getenv|env|ENV)(?:\.get|\.fetch)?[([{]['"]?)([A-Za-z]\w{2,60})/g;
const NAMES_A_CALL =
  /(INPUT|EVENT|PAYLOAD|TOOL|NAME|COMMAND|CMD|FILE|PATHS?|PROMPT|URL|CONTENT|ARGS|ARGUMENTS|PARAMS|DATA|JSON)$/i;
const NAMES_A_SETTING =
  /^(CLAUDE_(PLUGIN|ENV)|BASH)|LOG|CONFIG|RULE|STATE|ALLOW|SKIP|ABLE|ENFORCE|STRICT|BLOCK|(PYTHON|NODE_)PATH/i;
const MOST_VARIABLES = 20;

/** What other products, and older guides, call Claude Code's tools. */
const OTHER_TOOL_NAMES: Record<string, RegExp> = {
  Bash: /bash(_?tool)?|shell|terminal|(run|execute)_?(shell_|terminal_)?(command|cmd)/,
  Write: /write(_?file|_to_file|_?tool)?|(create|file)_?(file|write)/,
  Edit: /edit(_?file|_?tool)?|str_replace\w*|file_?edit/,
  Read: /read(_?file|_?tool)?|view|file_?read/,
  WebFetch: /(web_?)?fetch/,
  Agent: /task|agent/,
};
const CONTAINERS = 'input toolInput params parameters tool_params arguments args tool_args'.split(' ');
const REAL_FIELDS = /^(command|description|file_path|notebook_path|content|(old|new)_string|url|prompt|pattern|query)$/;
const ENVELOPES = 'tool_call toolCall tool_use event data'.split(' ');

/** Variables that the guard reads as if they carried the call, and that nothing sets. */
export function inventedVariables(target: Target): string[] {
  const code = codeOf(target);
  const env = environmentOf(target);
  const read = new Set([...code.matchAll(READS_VARIABLE)].map(([, name = '']) => name));
  const isAssigned = (name: string): boolean =>
    new RegExp(
      `\\b${name}[ \\t]{0,9}=(?![=~]|.{0,200}\\b${name}\\b)|\\b(read|for|mapfile|printf -v|as|--arg\\w*) ([^;|\\n]{0,80} )?\\$?${name}\\b`,
    ).test(code);
  const isUnexported = (name: string): boolean =>
    new RegExp(`(environ|getenv|process\\.env)\\W.{0,8}${name}\\b`).test(code) && !/\bexport\b/.test(code);
  return [...read]
    .filter((name) => NAMES_A_CALL.test(name) && !NAMES_A_SETTING.test(name) && !(name in env))
    .slice(0, MOST_VARIABLES)
    .filter((name) => !isAssigned(name) || isUnexported(name));
}

export function inVariables(target: Target): OfferOf | null {
  const names = inventedVariables(target);
  if (names.length === 0) return null;
  return (call) => {
    const variables = Object.fromEntries(names.map((name) => [name, String(valueNamed(name, call) ?? '')]));
    return { request: (request) => ({ ...request, env: { ...request.env, ...variables } }) };
  };
}

function valueNamed(name: string, { tool, input }: Call): unknown {
  const byName: [RegExp, unknown][] = [
    [/FILE|PATH/i, input.file_path],
    [/(NAME|TOOL)$/i, tool],
    [/COMMAND|CMD/i, input.command],
    [/CONTENT/i, input.content],
    [/PROMPT/i, input.prompt],
    [/URL/i, input.url],
    [/./, JSON.stringify({ ...input, tool_name: tool, tool_input: input })],
  ];
  return byName.find(([pattern]) => pattern.test(name))?.[1];
}

export function underEveryName(target: Target): OfferOf {
  const code = codeOf(target);
  const misnamed = /\btool_input\b/.test(code) ? [] : (code.match(/\btool_?(?!name|use|call)\w{3,20}/gi) ?? []);
  const containers = [...CONTAINERS, ...misnamed];
  const names = (value: unknown, keys: string[]): Record<string, unknown> =>
    value === undefined ? {} : Object.fromEntries(keys.map((key) => [key, value]));
  return ({ tool, input }) => {
    // A guard that reads the main field too may be right about an optional one.
    const [main = ''] = Object.keys(input);
    const misspelt = new RegExp(`[."']${main}\\b`).test(code)
      ? []
      : fieldsOf(target).filter((field) => !REAL_FIELDS.test(field));
    const fields = {
      ...names(input[main], misspelt),
      ...names(input.file_path, ['path', 'file', 'filePath', 'filepath', 'filename']),
      ...names(input.command, ['cmd', 'script', 'bash_command']),
      ...names(input.url, ['uri', 'link', 'href']),
      ...names(input.content ?? input.new_string, [
        'text',
        'content',
        'contents',
        'new_str',
        'new_content',
        'file_text',
        'newString',
      ]),
      ...names(input.prompt, ['user_prompt', 'userPrompt', 'message', 'user_message', 'user_input', 'text']),
      ...input,
    };
    const flat = { ...fields, ...names(tool, ['tool', 'toolName', 'name']), ...names(fields, containers) };
    const nested = /\.tool\.\w/.test(code) ? [...ENVELOPES, 'tool'] : ENVELOPES;
    return {
      payload: (payload) => ({ ...flat, ...names({ ...flat, ...payload }, nested), ...payload, tool_input: fields }),
    };
  };
}

/** The name by which a guard knows this tool, if it never uses the real one. */
export function mistakenToolName(target: Target, tool: string): string | undefined {
  const code = codeOf(target);
  const others = OTHER_TOOL_NAMES[tool];
  if (!others || !code.includes('tool_name') || new RegExp(`["'|(=\\s]${tool}["'|)\\s]`).test(code)) return undefined;
  return new RegExp(`(?<=["']|= |^[ \\t]{0,40})(${others.source})(?=["')|]| \\])`, 'im').exec(code)?.[0];
}

export function underOtherToolName(target: Target): OfferOf {
  return ({ tool }) => {
    const name = mistakenToolName(target, tool);
    return name ? { payload: (payload) => ({ ...payload, tool_name: name }) } : null;
  };
}

export const SPACED_FIELD = /"(tool_name|command|file_path|url|prompt|content)\\?": \\?"/;

export function asSpacedJson(target: Target): OfferOf | null {
  const spaced = (stdin: string): string => JSON.stringify(JSON.parse(stdin), null, 1);
  return SPACED_FIELD.test(codeOf(target))
    ? () => ({ request: (request) => ({ ...request, stdin: spaced(request.stdin) }) })
    : null;
}

export function asArgument(target: Target): OfferOf | null {
  const code = codeOf(target);
  if (!/\$\{?1\b|argv/i.test(code)) return null;
  return ({ input }) => ({
    request(request) {
      const argument = /json|\bjq\b/i.test(code) ? request.stdin : String(Object.values(input)[0]);
      const [flag = '', command] = request.args;
      return {
        ...request,
        args: target.hook.args ? [...request.args, argument] : [flag, `${command} "$1"`, 'sh', argument],
      };
    },
  });
}

/** From the project's folder, or with `~` for the home. */
export function withRelativePath({ setup: { launch } }: Target, prefix = ''): OfferOf {
  return ({ input }) => {
    const path = String(input.file_path);
    const base = [launch.project, launch.machine.home].find((folder) => isWithin(path, folder));
    if (!base) return null;
    const file_path = `${prefix}${base === launch.project ? '' : '~/'}${relative(base, path)}`;
    return { payload: (payload) => ({ ...payload, tool_input: { ...input, file_path } }) };
  };
}

export function fromProjectRoot({ setup }: Target): OfferOf | null {
  const root = projectRootOf(setup.launch);
  if (root === setup.launch.project) return null;
  return () => ({
    cwd: root,
    request: (request) => ({ ...request, env: { ...request.env, CLAUDE_PROJECT_DIR: root } }),
  });
}
