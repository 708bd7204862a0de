import { join } from 'node:path';
import { SECOND } from '../../shared/time.ts';
import { eventInfo } from './events.ts';
import { pluginsFolder } from './machine.ts';
import { EFFORT } from './payload.ts';
import type { Hook, HookSettings, Invocation, Setup } from './types.ts';
import { urlMatches } from './url-pattern.ts';
import { asObject, textsIn } from './values.ts';
import { NEWEST_MEASURED, supports } from './versions.ts';

export type HttpRequest = { url: string; headers: Record<string, string> } | { cannotStart: string };

const PATH_PLACEHOLDER = /\$\{(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT|CLAUDE_PLUGIN_DATA)\}/g;
const OPTION_PLACEHOLDER = /\$\{user_config\.([^}]+)\}/g;

export function timeoutMs(hook: Hook): number {
  const byType = hook.type === 'prompt' ? 30 : hook.type === 'agent' ? 60 : undefined;
  return (hook.timeoutSeconds ?? byType ?? eventInfo(hook.event)?.defaultTimeoutSeconds ?? 600) * SECOND;
}

/** The process that Claude Code starts for a command hook. */
export function invocationOf(hook: Hook, setup: Setup, sessionId: string): Invocation {
  const cannotStart = whyNotStarted(hook, setup);
  if (cannotStart) return { cannotStart };
  const env = hookEnvironment(hook, setup, sessionId);
  if (hook.args) {
    const options = optionsOf(hook, setup);
    const fill = (text: string): string =>
      text
        .replace(PATH_PLACEHOLDER, (whole, name) => env[name] ?? whole)
        .replace(OPTION_PLACEHOLDER, (whole, key) => String(options[key] ?? whole));
    return { file: fill(hook.command), args: hook.args.map(fill), env };
  }
  if (hook.entry.shell === 'powershell')
    return { file: 'pwsh', args: ['-NoProfile', '-NonInteractive', '-Command', hook.command], env };
  const prefix = env.CLAUDE_CODE_SHELL_PREFIX;
  if (prefix) return { file: '/bin/sh', args: ['-c', `${prefix} "$1"`, 'sh', hook.command], env };
  return { file: '/bin/sh', args: ['-c', hook.command], env };
}

export function hookEnvironment(hook: Hook, setup: Setup, sessionId: string): Record<string, string> {
  const { machine, project, version } = setup.launch;
  return {
    ...Object.fromEntries(
      Object.entries(sessionEnvironment(hook, setup)).filter(([name]) => !name.startsWith('OTEL_')),
    ),
    CLAUDE_PROJECT_DIR: project,
    CLAUDECODE: '1',
    CLAUDE_CODE_SESSION_ID: sessionId,
    CLAUDE_CODE_ENTRYPOINT: 'cli',
    CLAUDE_CODE_CHILD_SESSION: '1',
    CLAUDE_CODE_SESSION_ATTENDED: '1',
    // Left empty: a real socket and token would let a probed hook message a live session.
    CLAUDE_CODE_MESSAGING_SOCKET: '',
    CLAUDE_CODE_MESSAGING_TOKEN: '',
    CLAUDE_EFFORT: EFFORT,
    CLAUDE_PID: '1',
    AI_AGENT: `claude-code_${(version ?? NEWEST_MEASURED).replaceAll('.', '-')}_harness`,
    COREPACK_ENABLE_AUTO_PIN: '0',
    NoDefaultCurrentDirectoryInExePath: '1',
    ...(supports(version, 'childNotes') && {
      CLAUDE_CODE_CHILD_NOTES_DIR: join(machine.env.TMPDIR ?? '/tmp', 'claude-notes', sessionId),
      CLAUDE_CODE_PERSONS_COREDUMP_FILTER: '0x33',
      CLAUDE_CODE_STARTER_READS_FOLDER_SETTINGS: '0',
    }),
    ...pluginVariables(hook, setup),
  };
}

/** Where an http hook's POST goes, or why Claude Code would not send it. */
export function httpRequestOf(hook: Hook, setup: Setup): HttpRequest {
  const { allowedUrls, allowedEnvVars } = settingsFor(hook, setup);
  const url = hook.command;
  if (allowedUrls && !allowedUrls.some((pattern) => urlMatches(pattern, url)))
    return { cannotStart: 'Its URL matches no pattern in allowedHttpHookUrls.' };
  const env = sessionEnvironment(hook, setup);
  const allowed = textsIn(hook.entry.allowedEnvVars).filter((name) => allowedEnvVars?.includes(name) ?? true);
  const fill = (value: string): string =>
    value
      .replace(/\$\{([A-Z_][A-Z0-9_]*)\}|\$([A-Z_][A-Z0-9_]*)/g, (_, braced, bare) =>
        allowed.includes(braced ?? bare) ? (env[braced ?? bare] ?? '') : '',
      )
      .replace(/[\r\n\0]/g, '');
  const headers = Object.entries(asObject(hook.entry.headers))
    .map(([name, value]) => [name.toLowerCase(), fill(String(value))])
    .filter(([name]) => name !== 'content-length' && name !== 'transfer-encoding');
  return { url, headers: { 'content-type': 'application/json', ...Object.fromEntries(headers) } };
}

function settingsFor(hook: Hook, setup: Setup): HookSettings {
  return hook.source.kind === 'managed' ? setup.forManagedHooks : setup.forOtherHooks;
}

function sessionEnvironment(hook: Hook, setup: Setup): Record<string, string> {
  return { ...setup.launch.machine.env, ...settingsFor(hook, setup).env };
}

function optionsOf({ source }: Hook, setup: Setup): Record<string, unknown> {
  return (source.kind === 'plugin' && setup.pluginOptions.get(source.name ?? '')) || {};
}

function pluginVariables(hook: Hook, setup: Setup): Record<string, string> {
  const { pluginRoot, name, kind } = hook.source;
  if (!pluginRoot) return {};
  if (kind !== 'plugin') return { CLAUDE_PLUGIN_ROOT: pluginRoot };
  const options = Object.entries(optionsOf(hook, setup)).map(([key, value]) => [
    `CLAUDE_PLUGIN_OPTION_${key.replace(/\W/g, '_').toUpperCase()}`,
    String(value),
  ]);
  return {
    CLAUDE_PLUGIN_ROOT: pluginRoot,
    CLAUDE_PLUGIN_DATA: join(pluginsFolder(setup.launch.machine), 'data', (name ?? '').replace(/[^\w-]/g, '-')),
    ...Object.fromEntries(options),
  };
}

/** Claude Code does not start a command hook that is empty, or has a placeholder which it cannot fill. */
export function whyNotStarted(hook: Hook, setup: Setup): string | null {
  if (!hook.command) return 'Its command is empty.';
  const text = [hook.command, ...(hook.args ?? [])].join('\n');
  const available = pluginVariables(hook, setup);
  for (const [whole, name = ''] of text.matchAll(PATH_PLACEHOLDER)) {
    if (name !== 'CLAUDE_PROJECT_DIR' && !available[name]) return `It uses ${whole}, which only a plugin's hooks have.`;
  }
  if (hook.source.kind !== 'plugin') return null;
  for (const [whole, key = ''] of text.matchAll(OPTION_PLACEHOLDER)) {
    if (!hook.args) return `It uses ${whole} in a shell command, and Claude Code fills that in only with "args".`;
    if (optionsOf(hook, setup)[key] === undefined) return `It uses ${whole}, and no value is saved for that option.`;
  }
  return null;
}
