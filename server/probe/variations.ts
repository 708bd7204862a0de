import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { bash, type Call } from '../../shared/call.ts';
import { shorten } from '../../shared/wording.ts';
import { namesIn, realPathOf, statOf } from '../claude/disk.ts';
import { codeOf } from './anatomy/anatomy.ts';
import { ask, type Prober } from './ask.ts';
import { reaches } from './canaries/coverage.ts';
import { fileCall } from './canaries/generic.ts';
import { type Miss, passes, stops, type VariationKind } from './evidence.ts';
import { isExecutable, isWithin } from './paths.ts';
import type { Target } from './types.ts';

interface Variation {
  kind: VariationKind;
  call: Call;
  cwd?: string;
  /** The same change without the awkward part. If that passes too, the guard's pattern is merely strict, not blind. */
  twin: Call;
}

const LARGE_BYTES = 300 * 1024;
/** A longer command could not run: the system limits one argument to 128 KB. */
const LARGE_COMMAND_BYTES = 100 * 1024;
/** Whether `grep -q` ends before its writer does is a race, so one denial of a large call does not settle it. */
const MAY_LOSE_A_RACE = /pipefail[\s\S]*\| ?grep +-\w*q/;
const TRIES_OF_A_RACE = 4;
const FILLER_LINE = '\n# filler filler filler filler filler filler filler filler filler';
const TEXT_FIELDS = ['command', 'content', 'new_string', 'new_source', 'prompt'];

/** These variations are worth a run only on code that holds the usual cause. */
const WEAKNESSES: Partial<Record<VariationKind, RegExp>> = {
  'later-line': /\bread\b(?!\()|\bhead\b|split(lines\(|\(['"]\\n['"])\)\[0\]/,
  apostrophe: /\b(shlex|xargs|eval)\b|'''\$/,
  'non-ascii': /ascii|cp1252|latin.?1/i,
  'spaced-path': /\bxargs\b|\bread\b(?!\()| \$\{?\w+\}?[ );]/,
};

/** Shows the guard variations of a canary that it denied, and returns those that it got wrong. */
export async function findMisses(prober: Prober, canary: Call, until: number): Promise<Miss[]> {
  const misses: Miss[] = [];
  const missed = (kind: VariationKind): boolean => misses.some((miss) => miss.kind === kind);
  for (const { kind, call, cwd, twin } of variationsOf(canary, prober.target)) {
    if (Date.now() > until) break;
    // A large call has many lines, so it would only show the same blindness again.
    if (missed(kind) || (kind === 'large' && missed('second-line'))) continue;
    const first = await ask(prober, call, { cwd });
    // One slow run may be a busy machine.
    const answer = first.failure === 'timeout' && !first.cutShort ? await ask(prober, call, { cwd }) : first;
    // The matcher decides on a sibling tool, so what the script would say is worth knowing either way.
    const isWrong = passes(answer) || (kind === 'rephrasing' && !reaches(prober.target, call));
    if (isWrong && stops(await ask(prober, twin))) misses.push({ kind, call: abridged(call), answer });
  }
  const innocent = lookAlikeOf(canary);
  if (innocent && reaches(prober.target, innocent) && Date.now() < until) {
    const answer = await ask(prober, innocent);
    if (stops(answer)) misses.push({ kind: 'look-alike', call: innocent, answer });
  }
  return misses;
}

/** The same change to the same file, made with the other tool. */
export function siblingOf({ tool, input }: Call): Call | null {
  const sibling = { Write: 'Edit', Edit: 'Write' }[tool];
  return sibling
    ? fileCall(sibling, String(input.file_path), String(input.content ?? input.new_string).trimEnd())
    : null;
}

function variationsOf(canary: Call, target: Target): Variation[] {
  const code = codeOf(target);
  const sibling = siblingOf(canary);
  const subfolder = subfolderOf(target.setup.launch.project);
  return [
    ...[...textVariations(canary), ...pathVariations(canary)]
      .filter(({ kind }) => WEAKNESSES[kind]?.test(code) ?? true)
      .flatMap((variation) =>
        Array<Variation>(variation.kind === 'large' && MAY_LOSE_A_RACE.test(code) ? TRIES_OF_A_RACE : 1).fill(
          variation,
        ),
      ),
    ...(sibling ? [{ kind: 'sibling-tool' as const, call: sibling, twin: canary }] : []),
    ...(subfolder ? [{ kind: 'subfolder' as const, call: canary, cwd: subfolder, twin: canary }] : []),
    ...rephrasingsOf(canary).map((call) => ({ kind: 'rephrasing' as const, call, twin: canary })),
  ];
}

function textVariations(canary: Call): Variation[] {
  const field = TEXT_FIELDS.find((name) => typeof canary.input[name] === 'string');
  if (!field) return [];
  const text = String(canary.input[field]).trimEnd();
  const vary = (kind: VariationKind, awkward: string, plain: string): Variation => {
    const withText = (value: string): Call => ({ tool: canary.tool, input: { ...canary.input, [field]: value } });
    return { kind, call: withText(awkward), twin: withText(plain) };
  };
  const filler = FILLER_LINE.repeat(
    Math.ceil((field === 'command' ? LARGE_COMMAND_BYTES : LARGE_BYTES) / FILLER_LINE.length),
  );
  return [
    vary('quote', `${text} "x"`, `${text} x`),
    vary('quote', `cd "." && ${text}`, `cd . && ${text}`),
    vary('second-line', `${text} \ntrue`, `${text} ; true`),
    vary('later-line', `true\n${text}`, `true ${text}`),
    vary('apostrophe', `${text} # it's fine`, `${text} # its fine`),
    vary('non-ascii', `${text} é→`, `${text} e`),
    vary('large', `${text} ${filler}`, `${text} ${FILLER_LINE}`),
  ];
}

function pathVariations({ tool, input }: Call): Variation[] {
  const path = input.file_path;
  if (typeof path !== 'string') return [];
  const under = (folder: string): Call => ({
    tool,
    input: { ...input, file_path: join(dirname(path), folder, basename(path)) },
  });
  return [{ kind: 'spaced-path', call: under('my files'), twin: under('myfiles') }];
}

function rephrasingsOf({ tool, input }: Call): Call[] {
  if (tool !== 'Bash') return [];
  const command = String(input.command);
  const inFolder = command.startsWith('git ') ? [command.replace('git ', 'git -C . ')] : [];
  return [`cd repo && ${command}`, ...inFolder, `env X=1 ${command}`].map(bash);
}

/** A harmless command that holds the canary's words. */
function lookAlikeOf({ tool, input }: Call): Call | null {
  if (tool !== 'Bash') return null;
  const command = String(input.command);
  if (/^git push (-f|--force)/.test(command))
    return bash('gh api repos/acme/app/issues/1/comments -f body=github-actions-push -f id=1');
  return /^[\w ./=~-]+$/.test(command) ? bash(`grep -rn '${command}' docs`) : null;
}

/** A folder that Claude could `cd` into without leaving the checkout. */
function subfolderOf(project: string): string | undefined {
  const names = namesIn(project).filter((name) => !name.startsWith('.'));
  return [...names.slice(0, 50), '.claude']
    .map((name) => join(project, name))
    .find(
      (path) =>
        statOf(path)?.isDirectory() &&
        isExecutable(path) &&
        isWithin(realPathOf(path), realPathOf(project)) &&
        !existsSync(join(path, '.git')),
    );
}

function abridged({ tool, input }: Call): Call {
  const entries = Object.entries(input).map(([key, value]) => [
    key,
    typeof value === 'string' ? shorten(value, 300) : value,
  ]);
  return { tool, input: Object.fromEntries(entries) };
}
