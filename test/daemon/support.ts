import type { TestContext } from 'vitest';
import { transcriptFolderName } from '../../server/claude/transcript-heads.ts';
import type { Span, Status, Timeline } from '../../shared/status.ts';
import { startDaemon } from '../support/daemon.ts';
import { guardScript, hookFor, settingsWith } from '../support/guards.ts';
import type { World } from '../support/world.ts';

/** A daemon that is stopped when the test ends. */
export async function runDaemon({ onTestFinished }: TestContext, ...args: Parameters<typeof startDaemon>) {
  const daemon = await startDaemon(...args);
  onTestFinished(async () => void (await daemon.stop()));
  const timeline = async (id: string): Promise<Timeline> => (await daemon.get(`/api/timelines?ids=${id}&from=0`))[id];
  return { ...daemon, timeline };
}

export function openIncidents({ incidents }: Status) {
  return incidents.filter((incident) => incident.open);
}

/** The states in turn, without repeats and without the waits for a probe. */
export function statesOf(spans: Span[]) {
  const states = spans.map((span) => span.state).filter((state) => state !== 'unproven');
  return states.filter((state, index) => state !== states[index - 1]);
}

/** A project with one guard. */
export function guardedProject(folder: string, script = guardScript(), options = {}) {
  return {
    [`${folder}/.claude/settings.json`]: settingsWith([hookFor('guard.sh', options)]),
    [`${folder}/.claude/hooks/guard.sh`]: script,
  };
}

/** A one-line transcript, and its name within Claude Code's folder. */
export function transcriptIn(cwd: string, sessionId: string, at: number, version = '2.1.358') {
  const message = { role: 'user', content: 'hello' };
  const line = { type: 'user', message, uuid: sessionId, timestamp: new Date(at), cwd, sessionId, version };
  return { name: `projects/${transcriptFolderName(cwd)}/${sessionId}.jsonl`, text: `${JSON.stringify(line)}\n` };
}

/** Options for a daemon that first runs this code, which can stage what a test cannot do to the machine itself. */
export function preloading(world: World, code: string) {
  world.write('preload.mjs', code);
  return { env: { NODE_OPTIONS: `--import ${world.path('preload.mjs')}` } };
}
