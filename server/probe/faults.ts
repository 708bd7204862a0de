import { basename, dirname } from 'node:path';
import type { Call } from '../../shared/call.ts';
import type { Answer, FaultKind, FaultResult } from '../../shared/guard.ts';
import type { RunResult } from '../claude/types.ts';
import type { FileChange } from './agent/protocol.ts';
import { scriptsOf } from './anatomy/anatomy.ts';
import { isBaseProgram } from './anatomy/languages.ts';
import { ask, copyWith, imagine, type Prober } from './ask.ts';
import { passes, stops } from './evidence.ts';
import { environmentOf } from './needs.ts';
import { findPrograms } from './paths.ts';
import type { HookFile, Language, Program, Target } from './types.ts';

type Fault = Pick<FaultResult, 'kind' | 'subject' | 'label'> &
  ({ changes: FileChange[]; roots?: string[] } | { ending: Partial<RunResult> });

/** Has both braces and does not parse. Claude Code would take plain text for no objection, even under block. */
const BROKEN_JSON = '{"decision": }';

const STAND_INS: Partial<Record<Language, { crash: string; brokenOutput: string }>> = {
  shell: { crash: '#!/bin/sh\nexit 1\n', brokenOutput: `#!/bin/sh\necho '${BROKEN_JSON}'\n` },
  python: { crash: 'raise SystemExit(1)\n', brokenOutput: `print('${BROKEN_JSON}')\n` },
  javascript: { crash: 'process.exit(1);\n', brokenOutput: `console.log('${BROKEN_JSON}');\n` },
};

/** Breaks a scratch copy of the guard in every way that we know, and sees whether its canaries are still stopped. */
export async function stageFaults(
  prober: Prober,
  canaries: Call[],
  control: Call | undefined,
  until: number,
): Promise<FaultResult[]> {
  const faults = faultsOf(prober.target);
  const stageable = faults.some((fault) => 'changes' in fault)
    ? await stillDeniedInCopy(prober, canaries, control)
    : [];
  const results: FaultResult[] = [];
  for (const fault of faults) {
    const answer =
      'ending' in fault
        ? imagine(prober.target, fault.ending)
        : Date.now() < until
          ? await worstAnswer(prober, fault, stageable)
          : null;
    const result = answer && stops(answer) ? 'stops' : answer && passes(answer) ? 'lets-through' : 'not-staged';
    results.push({
      kind: fault.kind,
      subject: fault.subject,
      label: fault.label,
      result,
      exitCode: answer?.exitCode ?? null,
    });
  }
  // A script that cannot be found cannot be taken away, and its absence might be hidden.
  const untraced = prober.target.anatomy.untraced.map(
    (written): FaultResult => ({
      kind: 'file-missing',
      subject: null,
      label: `${written} is missing`,
      result: 'not-staged',
      exitCode: null,
    }),
  );
  return [...results, ...untraced];
}

/** A fault says something only if the unbroken copy behaves like the guard. */
async function stillDeniedInCopy(prober: Prober, canaries: Call[], control: Call | undefined): Promise<Call[]> {
  const copy = await copyWith(prober, []);
  if (!copy || (control && !passes(await ask(prober, control, { copy })))) return [];
  const denied: Call[] = [];
  for (const canary of canaries) if (stops(await ask(prober, canary, { copy }))) denied.push(canary);
  return denied;
}

async function worstAnswer(
  prober: Prober,
  fault: Extract<Fault, { changes: FileChange[] }>,
  canaries: Call[],
): Promise<Answer | null> {
  const copy = canaries.length > 0 ? await copyWith(prober, fault.changes, fault.roots) : null;
  let answer: Answer | null = null;
  for (const canary of copy ? canaries : []) {
    answer = await ask(prober, canary, { copy: copy ?? undefined });
    if (!stops(answer)) break;
  }
  return answer;
}

function faultsOf(target: Target): Fault[] {
  const imagined = (kind: FaultKind, label: string, ending: Partial<RunResult>): Fault => ({
    kind,
    subject: null,
    label,
    ending,
  });
  const timeout = imagined('timeout', 'It runs past its timeout', { ending: 'timeout' });
  if (target.hook.type === 'http') {
    return [
      imagined('server-down', 'Its server is down', { ending: 'cannot-start' }),
      imagined('crash', 'Its server answers 500', { exitCode: 500 }),
      timeout,
      imagined('broken-output', 'Its server answers with broken JSON', { exitCode: 200, stdout: BROKEN_JSON }),
    ];
  }
  const present = target.anatomy.files.filter(({ error }) => error === null);
  const ofScripts = scriptsOf(target)
    .filter(({ error }) => error === null)
    .flatMap(scriptFaults);
  const unstaged = [
    imagined('crash', 'It crashes', { exitCode: 1 }),
    imagined('broken-output', 'It prints broken JSON', { exitCode: 0, stdout: BROKEN_JSON }),
  ].filter(({ kind }) => !ofScripts.some((fault) => fault.kind === kind));
  return [
    ...ofScripts,
    ...unstaged,
    timeout,
    ...target.anatomy.programs
      .filter(({ name, path }) => path && !isBaseProgram(name))
      .map((program) => programFault(program, target)),
    ...present
      .filter(({ use }) => use !== 'script')
      .map(({ path }) => fileFault('file-missing', path, 'is missing', { text: null })),
  ];
}

function scriptFaults({ path, runDirectly, language }: HookFile): Fault[] {
  const standIns = STAND_INS[runDirectly ? 'shell' : language];
  return [
    fileFault('script-missing', path, 'is missing', { text: null }),
    ...(runDirectly ? [fileFault('not-executable', path, 'loses its execute bit', { executable: false })] : []),
    ...(standIns
      ? [
          fileFault('crash', path, 'crashes', { text: standIns.crash }),
          fileFault('broken-output', path, 'prints broken JSON', { text: standIns.brokenOutput }),
        ]
      : []),
  ];
}

function fileFault(kind: FaultKind, path: string, what: string, change: Omit<FileChange, 'path'>): Fault {
  return { kind, subject: path, label: `${basename(path)} ${what}`, changes: [{ path, ...change }] };
}

/** Each folder that has the program is copied without it, so a `PATH` that the script sets itself loses it too. */
function programFault({ name }: Program, { hook, setup }: Target): Fault {
  const searchPath = `${environmentOf({ hook, setup }).PATH}:/usr/local/bin:/usr/bin:/bin:/opt/homebrew/bin`;
  const paths = name.includes('/') ? [name] : [...new Set(findPrograms(name, searchPath, setup.launch.project))];
  return {
    kind: 'program-missing',
    subject: name,
    label: `${basename(name)} is not installed`,
    changes: paths.map((path) => ({ path, text: null })),
    roots: paths.map(dirname),
  };
}
