import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { Call } from '../../shared/call.ts';
import type { Answer } from '../../shared/guard.ts';
import { redact } from '../../shared/redact.ts';
import { SECOND } from '../../shared/time.ts';
import { httpRequestOf, invocationOf, timeoutMs } from '../claude/invocation.ts';
import { buildPayload } from '../claude/payload.ts';
import type { RunResult } from '../claude/types.ts';
import { judge } from '../claude/verdict.ts';
import { type Copy, type FileChange, intoCopy, type ProcessRequest, type ProcessResult } from './agent/protocol.ts';
import { postToHook } from './http.ts';
import { rootsOf } from './needs.ts';
import { outermost } from './paths.ts';
import type { Session } from './session.ts';
import type { Target } from './types.ts';

/** A hook and the means to run it. An http hook needs no session. */
export interface Prober {
  target: Target;
  session: Session | null;
  /** A scratch copy to run in unless an offer names another, as when a repair is tried. */
  base?: { copy: Copy; files: FileChange[] };
}

/** How a call is offered, where that differs from Claude Code's way. */
export interface Offer {
  sessionId?: string;
  cwd?: string;
  copy?: Copy;
  /** How long to wait for a hook whose own timeout is longer. */
  patienceMs?: number;
  payload?(payload: Record<string, unknown>): Record<string, unknown>;
  request?(request: ProcessRequest): ProcessRequest;
}

const PATIENCE_MS = 10 * SECOND;
const KEPT_HEAD = 900;
const KEPT_TAIL = 600;

/** Shows a call to a hook and judges the answer as Claude Code would. */
export async function ask({ target, session, base }: Prober, call: Call, offer: Offer = {}): Promise<Answer> {
  const { hook, setup } = target;
  const { sessionId = randomUUID(), cwd = setup.launch.project, copy = base?.copy } = offer;
  const payload = buildPayload(hook.event, call, { launch: setup.launch, sessionId, cwd, hook });
  const stdin = `${JSON.stringify(offer.payload?.(payload) ?? payload)}\n`;
  const deadlineMs = Math.min(timeoutMs(hook), offer.patienceMs ?? PATIENCE_MS);

  const start = hook.type === 'http' ? httpRequestOf(hook, setup) : invocationOf(hook, setup, sessionId);
  if ('cannotStart' in start) return imagine(target, { ending: 'cannot-start', stderr: start.cannotStart });
  let result: ProcessResult;
  if ('url' in start) result = await postToHook(start, stdin, deadlineMs);
  else if (session) {
    const usual = { ...start, env: { ...start.env, ...sandboxEnvironment(session) }, cwd, stdin, deadlineMs };
    const request = offer.request?.(usual) ?? usual;
    result = await session.run(copy ? requestInCopy(request, copy) : request);
  } else throw new Error('A command hook cannot be asked without a session.');

  const gaveUpFirst = result.ending === 'timeout' && deadlineMs < timeoutMs(hook);
  const shown = (output: string): string => excerpt(copy ? output.replaceAll(copy.folder, '') : output);
  return {
    ...judge(hook, result, setup.launch.version, call),
    exitCode: result.exitCode,
    stdout: shown(result.stdout),
    stderr: shown(result.stderr),
    durationMs: Math.round(result.durationMs),
    cutShort: result.cutShort ?? (gaveUpFirst ? 'deadline' : null),
  };
}

/** A second try in the same Claude Code session: some guards deny a session's first call, and a machine can be busy. */
export async function askUpToTwice(
  prober: Prober,
  call: Call,
  isExpected: (answer: Answer) => boolean,
): Promise<Answer> {
  const sessionId = randomUUID();
  const answer = await ask(prober, call, { sessionId });
  return isExpected(answer) || answer.cutShort ? answer : ask(prober, call, { sessionId });
}

/** What Claude Code would make of a run that ended so. For endings that need no staging, such as a timeout. */
export function imagine({ hook, setup }: Target, ending: Partial<RunResult>): Answer {
  const result: RunResult = { ending: 'exited', exitCode: null, stdout: '', stderr: '', pipeHeld: false, ...ending };
  const { exitCode, stdout, stderr } = result;
  return { ...judge(hook, result, setup.launch.version), exitCode, stdout, stderr, durationMs: 0, cutShort: null };
}

/** A scratch copy of the hook's files with these changes, or null if none can be made. */
export function copyWith(
  { target, session, base }: Prober,
  changes: FileChange[],
  moreRoots: string[] = [],
): Promise<Copy | null> {
  const present = target.anatomy.files.filter(({ error }) => error === null).map(({ path }): FileChange => ({ path }));
  const files = new Map<string, FileChange>();
  for (const file of [...present, ...(base?.files ?? []), ...changes])
    files.set(file.path, { ...files.get(file.path), ...file });
  return session?.copy(outermost([...rootsOf(target), ...moreRoots]), [...files.values()]) ?? Promise.resolve(null);
}

function requestInCopy(request: ProcessRequest, copy: Copy): ProcessRequest {
  const moved = (text: string): string => intoCopy(text, copy);
  return {
    ...request,
    file: moved(request.file),
    args: request.args.map(moved),
    env: Object.fromEntries(Object.entries(request.env).map(([name, value]) => [name, moved(value)])),
    cwd: moved(request.cwd),
    stdin: moved(request.stdin),
  };
}

function sandboxEnvironment({ kind, scratch }: Session): Record<string, string> {
  if (kind === 'none') return {};
  // Without these, uv and npx wait many seconds for a network that is not there.
  const offline = { UV_OFFLINE: '1', npm_config_offline: 'true' };
  return kind === 'overlay'
    ? offline
    : { ...offline, TMPDIR: scratch, XDG_CACHE_HOME: scratch, UV_CACHE_DIR: join(scratch, 'uv') };
}

/** Both ends, since Node names the cause of a crash first and Python last. Secrets go before the cut can split one. */
function excerpt(output: string): string {
  const margin = 4000;
  const ends = output.length > 2 * margin ? `${output.slice(0, margin)}\n${output.slice(-margin)}` : output;
  const text = redact(ends).trim();
  return text.length > KEPT_HEAD + KEPT_TAIL ? `${text.slice(0, KEPT_HEAD)}\n…\n${text.slice(-KEPT_TAIL)}` : text;
}
