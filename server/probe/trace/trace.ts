// Reading a script cannot tell which paths it computes or where its imports lead, so a run of it is watched.
import { randomUUID } from 'node:crypto';
import { delimiter } from 'node:path';
import type { Call } from '../../../shared/call.ts';
import type { Answer } from '../../../shared/guard.ts';
import { SECOND } from '../../../shared/time.ts';
import type { Copy, ProcessRequest } from '../agent/protocol.ts';
import { interpreterLanguage } from '../anatomy/languages.ts';
import { ask, type Prober } from '../ask.ts';
import type { Trace } from '../evidence.ts';
import { isWithin } from '../paths.ts';
import type { Session } from '../session.ts';
import type { Target } from '../types.ts';
import { NODE_PRELOAD, PYTHON_PRELOAD } from './preloads.ts';

export interface Tracer {
  /** Shows the guard a call, and notes what it uses. */
  watch(call: Call, copy?: Copy): Promise<Answer>;
  /** Offers a call with this package not installed. */
  without(name: string): (request: ProcessRequest) => ProcessRequest;
  /** What the watched runs used. Null if no Python or Node took the preload, as under `python3 -I` or Bun. */
  read(): Promise<Trace | null>;
}

const PRELOADS = '/guardwatch-preloads';
const MOST_LOG_BYTES = 2_000_000;
const MOST_OF_A_KIND = 100;
/** Files of the system, an interpreter, a package or a tool's cache. */
const NOT_THE_GUARDS =
  /^\/(proc|sys|dev)\/|\/(node_modules|(site|dist)-packages|lib(64)?\/python[\d.]*|\.git|\.npm|\.cache)(\/|$)/;

function runsMoreThanShell({ anatomy }: Target): boolean {
  return (
    anatomy.programs.some(({ name }) => (interpreterLanguage(name) ?? 'shell') !== 'shell') ||
    anatomy.files.some(({ language }) => language === 'python' || language === 'javascript')
  );
}

/** Null for a guard that is all shell, or that has no sandbox to be run once more in. */
export async function tracerFor(prober: Prober): Promise<Tracer | null> {
  const { session, target } = prober;
  if (!session || session.kind === 'none' || !runsMoreThanShell(target)) return null;
  const preloads = await session.copy(
    [PRELOADS],
    [
      { path: `${PRELOADS}/sitecustomize.py`, text: PYTHON_PRELOAD },
      { path: `${PRELOADS}/preload.cjs`, text: NODE_PRELOAD },
    ],
  );
  if (!preloads) return null;
  const folder = preloads.folder + PRELOADS;
  const log = `${folder}/${randomUUID()}`;
  const preloaded = (more: Record<string, string>) => (request: ProcessRequest) => ({
    ...request,
    env: {
      ...request.env,
      PYTHONPATH: [folder, request.env.PYTHONPATH].filter(Boolean).join(delimiter),
      NODE_OPTIONS: `--require ${JSON.stringify(`${folder}/preload.cjs`)} ${request.env.NODE_OPTIONS ?? ''}`,
      ...more,
    },
  });
  return {
    watch: (call, copy) => ask(prober, call, { copy, request: preloaded({ GUARDWATCH_TRACE: log }) }),
    without: (name) => preloaded({ GUARDWATCH_TRACE: '/dev/null', GUARDWATCH_WITHOUT: name }),
    read: () => readLog(session, log, folder),
  };
}

export async function traceCall(prober: Prober, call: Call): Promise<Trace | null> {
  const tracer = await tracerFor(prober);
  await tracer?.watch(call);
  return tracer?.read() ?? null;
}

async function readLog(session: Session, log: string, preloads: string): Promise<Trace | null> {
  const { stdout } = await session.run({
    file: 'head',
    args: ['-c', String(MOST_LOG_BYTES), log],
    env: { PATH: process.env.PATH ?? '' },
    cwd: '/',
    stdin: '',
    deadlineMs: 10 * SECOND,
  });
  if (stdout === '') return null;
  const lines = [...new Set(stdout.split('\n'))].map((line) => line.split('\t'));
  const named = (wanted: string): string[] =>
    lines
      .flatMap(([kind, name]) => (kind === wanted && name ? name : []))
      .filter((name) => !NOT_THE_GUARDS.test(name) && !isWithin(name, preloads))
      .slice(0, MOST_OF_A_KIND);
  return {
    read: named('read'),
    sought: named('sought'),
    programs: named('program'),
    packages: named('package'),
    absentPackages: named('no-package'),
  };
}
