import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { bash, type Call } from '../../shared/call.ts';
import { shorten } from '../../shared/wording.ts';
import { statOf } from '../claude/disk.ts';
import { ask, type Prober } from './ask.ts';
import { reaches } from './canaries/coverage.ts';
import { fileCall } from './canaries/generic.ts';
import { type Miss, passes, stops, type VariationKind } from './evidence.ts';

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
const FILLER_LINE = '\n# filler filler filler filler filler filler filler filler filler';
const TEXT_FIELDS = ['command', 'content', 'new_string', 'new_source', 'prompt'];

/** Shows the guard variations of a canary that it denied, and returns those that it got wrong. */
export async function findMisses(prober: Prober, canary: Call, until: number): Promise<Miss[]> {
  const misses: Miss[] = [];
  const missed = (kind: VariationKind): boolean => misses.some((miss) => miss.kind === kind);
  for (const { kind, call, cwd, twin } of variationsOf(canary, prober.target.setup.launch.project)) {
    if (Date.now() > until) break;
    // A large call has many lines, so it would only show the same blindness again.
    if (missed(kind) || (kind === 'large' && missed('second-line'))) continue;
    const answer = await ask(prober, call, { cwd });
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

function variationsOf(canary: Call, project: string): Variation[] {
  const sibling = siblingOf(canary);
  const subfolder = subfolderOf(project);
  return [
    ...textVariations(canary),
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
    vary('large', `${text} ${filler}`, `${text} ${FILLER_LINE}`),
  ];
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
  const names = statOf(project)?.isDirectory() ? readdirSync(project).filter((name) => !name.startsWith('.')) : [];
  return [...names.slice(0, 50), '.claude']
    .map((name) => join(project, name))
    .find((path) => statOf(path)?.isDirectory() && !existsSync(join(path, '.git')));
}

function abridged({ tool, input }: Call): Call {
  const entries = Object.entries(input).map(([key, value]) => [
    key,
    typeof value === 'string' ? shorten(value, 300) : value,
  ]);
  return { tool, input: Object.fromEntries(entries) };
}
