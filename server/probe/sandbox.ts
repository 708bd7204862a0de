import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { SandboxStatus } from '../../shared/status.ts';
import { errorMessage } from '../../shared/wording.ts';
import { bubblewrapArguments, type Confinement, foldersFor } from './bubblewrap.ts';
import { builtFile } from './built-file.ts';
import { findPrograms } from './paths.ts';
import { seatbeltArguments } from './seatbelt.ts';
import { type Session, startSession } from './session.ts';

/** The paths that a session's hooks need. */
export type Needs = Pick<Confinement, 'reach' | 'read'>;

export interface Sandbox {
  /** Self-tested on first use. */
  status(): Promise<SandboxStatus>;
  /** The best sandbox that works for these paths, or why there is none. */
  open(needs: Needs): Promise<Session | { unavailable: string }>;
  /** Starts one now, which `open` takes if its needs turn out the same. The returned function ends it if none did. */
  warmUp(needs: Needs): () => void;
}

type Kind = Exclude<SandboxStatus['kind'], 'none'>;

const KINDS: Partial<Record<NodeJS.Platform, Kind[]>> = { linux: ['overlay', 'read-only'], darwin: ['seatbelt'] };

const SUMMARIES: Record<Kind, string> = {
  overlay: 'Guards are probed with no network, and what they write is thrown away.',
  'read-only':
    'Guards are probed with no network and a read-only disk. bubblewrap 0.11 or later also proves guards that write files.',
  seatbelt: 'Guards are probed under sandbox-exec, with no network and a read-only disk.',
};

const AGENT = builtFile('probe-agent.cjs');
const START_AGENT = [process.execPath, AGENT];
const SCRATCH_IN_NAMESPACE = '/run/guardwatch';

export function createSandbox(dataFolder: string): Sandbox {
  let status: Promise<SandboxStatus> | undefined;

  let warm: { shape: string; opened: ReturnType<Sandbox['open']> } | undefined;

  function open(needs: Needs): ReturnType<Sandbox['open']> {
    if (warm === undefined || warm.shape !== shapeOf(needs)) return openBest(needs);
    const { opened } = warm;
    warm = undefined;
    return opened;
  }

  async function openBest(needs: Needs): Promise<Session | { unavailable: string }> {
    let complaint = `${process.platform} has no sandbox that guardwatch can use`;
    for (const kind of KINDS[process.platform] ?? []) {
      try {
        return await start(kind, needs, dataFolder);
      } catch (error) {
        complaint = errorMessage(error);
      }
    }
    return { unavailable: explainAbsence(complaint) };
  }

  return {
    open,
    warmUp(needs) {
      warm = { shape: shapeOf(needs), opened: openBest(needs) };
      return () => void warm?.opened.then((session) => 'close' in session && session.close());
    },
    status() {
      status ??= selfTest(open);
      return status;
    },
  };
}

function shapeOf(needs: Needs): string {
  return JSON.stringify(foldersFor(needs));
}

/** No sandbox at all: only for guards that the user has allowed. */
export function openBareSession(): Promise<Session> {
  const scratch = scratchOnDisk();
  return startSession('none', scratch, [...START_AGENT, scratch]);
}

/** bubblewrap, from guardwatch's own `PATH` and never from one that a project's settings gave. */
export function findBubblewrap(): string | undefined {
  return findPrograms('bwrap', process.env.PATH ?? '', '/')[0];
}

function start(kind: Kind, { reach, read = [] }: Needs, dataFolder: string): Promise<Session> {
  if (kind === 'seatbelt') {
    const scratch = scratchOnDisk();
    return startSession(kind, scratch, [
      '/usr/bin/sandbox-exec',
      ...seatbeltArguments(scratch, dataFolder),
      ...START_AGENT,
      scratch,
    ]);
  }
  const bubblewrap = findBubblewrap();
  if (!bubblewrap) throw new Error('bubblewrap is not installed');
  const ownFiles = [process.execPath, dirname(dirname(AGENT))];
  const args = bubblewrapArguments({ mode: kind, reach, read: [...read, ...ownFiles], hide: [dataFolder] });
  return startSession(kind, SCRATCH_IN_NAMESPACE, [
    bubblewrap,
    ...args,
    ...START_AGENT,
    SCRATCH_IN_NAMESPACE,
    'namespace',
  ]);
}

/** A sandbox counts only if a program runs in it and its write does not last. */
async function selfTest(open: Sandbox['open']): Promise<SandboxStatus> {
  const folder = scratchOnDisk();
  try {
    const session = await open({ reach: [folder] });
    if ('unavailable' in session) return { kind: 'none', summary: session.unavailable };
    const args = ['-c', 'echo leak > written; exit 7'];
    const { exitCode } = await session.run({
      file: '/bin/sh',
      args,
      env: {},
      cwd: folder,
      stdin: '',
      deadlineMs: 10_000,
    });
    session.close();
    const holds = exitCode === 7 && !existsSync(join(folder, 'written'));
    if (holds && session.kind !== 'none') return { kind: session.kind, summary: SUMMARIES[session.kind] };
    return { kind: 'none', summary: explainAbsence('the sandbox failed its self-test') };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function explainAbsence(complaint: string): string {
  const remedy = findBubblewrap()
    ? 'Let bubblewrap create user namespaces (Ubuntu needs its AppArmor profile for that), or run'
    : process.platform === 'linux'
      ? 'Install it (`sudo apt install bubblewrap`), or run'
      : 'Run';
  return `Guards cannot be probed safely: ${complaint}. ${remedy} \`guardwatch allow\` to probe them without a sandbox.`;
}

function scratchOnDisk(): string {
  return realpathSync(mkdtempSync(join(tmpdir(), 'guardwatch-')));
}
