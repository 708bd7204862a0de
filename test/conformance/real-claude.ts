import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream';
import { text } from 'node:stream/consumers';
import { installClaude } from '../../scripts/install-claude.mjs';
import { callOnce, type Script, startScriptedModel } from '../../server/drill/model.ts';
import type { Call } from '../../shared/call.ts';
import type { World } from '../support/world.ts';
import type { Observed } from './case.ts';

// Looked up here, because a case may shorten the PATH that Claude Code gets.
const BUBBLEWRAP = execFileSync('sh', ['-c', 'command -v bwrap'], { encoding: 'utf8' }).trim();

type Stage = Pick<World, 'root' | 'env' | 'project' | 'path'> & { ports?: number[] };

/**
 * Has the real Claude Code make the call, which must create `$ROOT/ran` if it runs. For the call
 * `{ tool: 'UserPromptSubmit', input: { prompt } }`, running means that the prompt reaches the model.
 */
export async function observe(world: Stage, call: Call, version: string) {
  const isPrompt = call.tool === 'UserPromptSubmit';
  const makeCall = callOnce({ name: call.tool, input: call.input });
  let reachedModel = false;
  const script: Script = (request) => {
    reachedModel ||= request.offersTools;
    return isPrompt ? null : makeCall(request);
  };
  const args = ['-p', isPrompt ? String(call.input.prompt) : 'Go on.', '--permission-mode', 'bypassPermissions'];
  const run = await runClaude(world, version, args, script);
  const observed: Observed = (isPrompt ? reachedModel : existsSync(world.path('ran'))) ? 'ran' : 'stopped';
  return { ...run, observed };
}

/** Runs the real Claude Code in the world, with its `managed/` as /etc/claude-code and no network but its ports. */
export async function runClaude(world: Stage, version: string, args: string[], script: Script, input = '') {
  const model = await startScriptedModel(script);
  const ports = [Number(new URL(model.env.ANTHROPIC_BASE_URL ?? '').port), ...(world.ports ?? [])];
  const sockets = ports.map((port) => [port, world.path(`${port}.sock`)] as const);
  const bridges = sockets.map(([port, socket]) =>
    createServer((client) => pipeline(client, connect(port, '127.0.0.1'), client, () => {})).listen(socket),
  );
  const started = world.path(`${ports[0]}.started`);
  try {
    const relay = [process.execPath, join(import.meta.dirname, 'relay.mjs'), JSON.stringify(sockets), started];
    const child = spawn(BUBBLEWRAP, [...isolation(world), ...relay, installClaude(version), ...args], {
      env: { ...model.env, IS_SANDBOX: '1', ...world.env },
      timeout: 80_000,
    });
    child.stdin.on('error', () => {}).end(input);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    // A run that never happened must not pass for a stopped call.
    if (code === null || !existsSync(started)) throw new Error(`Claude Code did not run to its end. ${stderr}`);
    return { code: code as number, stdout, stderr };
  } finally {
    for (const bridge of bridges) bridge.close();
    rmSync(started, { force: true });
    await model.close();
  }
}

function isolation(world: Stage) {
  const etc = readdirSync('/etc').filter((name) => name !== 'claude-code');
  const checkout = join(import.meta.dirname, '../..');
  // With its libraries, should it lie under /tmp.
  const node = basename(dirname(process.execPath)) === 'bin' ? join(process.execPath, '../..') : process.execPath;
  return [
    ['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc', '--tmpfs', '/tmp', '--tmpfs', '/etc'],
    etc.flatMap((name) => ['--ro-bind-try', `/etc/${name}`, `/etc/${name}`]),
    ['--ro-bind', checkout, checkout, '--ro-bind', node, node],
    ['--bind', world.root, world.root, '--ro-bind', world.path('managed'), '/etc/claude-code'],
    ['--unshare-net', '--unshare-pid', '--die-with-parent', '--chdir', world.project],
  ].flat();
}
