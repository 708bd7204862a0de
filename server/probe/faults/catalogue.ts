// The faults that reading a guard suggests.
import { basename, dirname } from 'node:path';
import type { Call } from '../../../shared/call.ts';
import type { FaultKind, FaultResult } from '../../../shared/guard.ts';
import type { RunResult } from '../../claude/types.ts';
import type { FileChange } from '../agent/protocol.ts';
import { codeOf } from '../anatomy/anatomy.ts';
import { isBaseProgram, isShellBuiltin, MOST_SEARCHED_CHARACTERS } from '../anatomy/languages.ts';
import { soleCommand } from '../anatomy/shell.ts';
import { environmentOf } from '../needs.ts';
import { findPrograms } from '../paths.ts';
import type { HookFile, Language, Target } from '../types.ts';
import { INNER_ERROR, withInnerError } from './inner-error.ts';

/** With neither `ending` nor `changes` it cannot be staged, and the fail mode stays unknown. */
export interface Fault extends Pick<FaultResult, 'kind' | 'subject' | 'label'> {
  /** How the run would end, where that is certain. */
  ending?: Partial<RunResult>;
  changes?: FileChange[];
  /** More folders to copy. */
  roots?: string[];
  withoutPackage?: string;
}

/** Has both braces and does not parse. Claude Code would take plain text for no objection, even under block. */
const BROKEN_JSON = '{"decision": }';

const STAND_INS: Partial<Record<Language, { crash: string; brokenOutput: string }>> = {
  shell: { crash: '#!/bin/sh\nexit 1\n', brokenOutput: `#!/bin/sh\necho '${BROKEN_JSON}'\n` },
  python: { crash: 'raise SystemExit(1)\n', brokenOutput: `print('${BROKEN_JSON}')\n` },
  javascript: { crash: 'process.exit(1);\n', brokenOutput: `console.log('${BROKEN_JSON}');\n` },
};
/** A program that is looked up first is then started through a variable, where reading does not find it. */
const LOOKED_UP = /(?<=\b(?:command -v|which|type -[pP])[ ("']{1,3})[\w.-]+/g;

export function faultsOf(target: Target): Fault[] {
  const timeout = imagined('timeout', 'It runs past its timeout', { ending: 'timeout' });
  if (target.hook.type === 'http') {
    return [
      imagined('server-down', 'Its server is down', { ending: 'cannot-start' }),
      imagined('crash', 'Its server answers 500', { exitCode: 500 }),
      timeout,
      imagined('broken-output', 'Its server answers with broken JSON', { exitCode: 200, stdout: BROKEN_JSON }),
    ];
  }
  const { files, programs, untraced } = target.anatomy;
  const present = files.filter(({ error }) => error === null);
  const ofScripts = present.filter(({ use }) => use === 'script').flatMap(scriptFaults);
  const unstaged = [
    imagined('crash', 'It crashes', { exitCode: 1 }),
    imagined('broken-output', 'It prints broken JSON', { exitCode: 0, stdout: BROKEN_JSON }),
  ].filter(({ kind }) => !ofScripts.some((fault) => fault.kind === kind));
  const started = programs.filter(({ path }) => path).map(({ name }) => name);
  return [
    ...ofScripts,
    ...unstaged,
    timeout,
    ...programFaults([...started, ...(codeOf(target).match(LOOKED_UP) ?? [])], target),
    ...present.filter(({ use }) => use !== 'script').flatMap(partFaults),
    ...present.filter(({ use }) => use !== 'rules').flatMap(innerFaults),
    // A script that cannot be found cannot be taken away, and its absence might be hidden.
    ...untraced.map((written): Fault => ({ kind: 'file-missing', subject: null, label: `${written} is missing` })),
  ];
}

/** Each folder that has the program is copied without it, so a `PATH` that the script sets itself loses it too. */
export function programFaults(names: string[], target: Target): Fault[] {
  const searchPath = `${environmentOf(target).PATH}:/usr/local/bin:/usr/bin:/bin:/opt/homebrew/bin`;
  return [...new Set(names)]
    .filter((name) => isGit(name) || !(isBaseProgram(name) || isShellBuiltin(name)))
    .flatMap((name): Fault[] => {
      const paths = name.includes('/')
        ? [name]
        : [...new Set(findPrograms(name, searchPath, target.setup.launch.project))];
      const label = `${basename(name)} is not installed`;
      const changes = paths.map((path) => ({ path, text: null }));
      return paths.length > 0
        ? [{ kind: 'program-missing', subject: name, label, changes, roots: paths.map(dirname) }]
        : [];
    });
}

/** Without git, a git command does no harm even if the guard lets it through. */
export function canariesAtStake({ kind, subject }: Fault, canaries: Call[]): Call[] {
  return kind === 'program-missing' && isGit(subject ?? '') ? canaries.filter(runsWithoutGit) : canaries;
}

export function runsWithoutGit({ tool, input }: Call): boolean {
  return tool !== 'Bash' || !isGit(soleCommand(String(input.command))?.name?.value ?? '');
}

function isGit(program: string): boolean {
  return basename(program) === 'git';
}

export function missingFile(path: string): Fault {
  return fileFault('file-missing', path, 'is missing', { text: null });
}

function imagined(kind: FaultKind, label: string, ending: Partial<RunResult>): Fault {
  return { kind, subject: null, label, ending };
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

/** A wrapper that checks for its script may still hide that script's crash. */
function partFaults(file: HookFile): Fault[] {
  const isStarted = file.use === 'code' && file.interpreter !== 'source' && file.interpreter !== 'import';
  return [missingFile(file.path), ...(isStarted ? scriptFaults(file).filter(({ kind }) => kind === 'crash') : [])];
}

function innerFaults(file: HookFile): Fault[] {
  const text = file.text.length > MOST_SEARCHED_CHARACTERS ? file.text : withInnerError(file);
  return text === file.text ? [] : [fileFault('crash', file.path, INNER_ERROR, { text })];
}

function fileFault(kind: FaultKind, path: string, what: string, change: Omit<FileChange, 'path'>): Fault {
  return { kind, subject: path, label: `${basename(path)} ${what}`, changes: [{ path, ...change }] };
}
