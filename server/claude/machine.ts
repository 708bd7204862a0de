import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Machine } from './types.ts';

const MANAGED_DIRS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

export function describeMachine(env: Record<string, string>, managedDir?: string, pinnedVersion?: string): Machine {
  const home = resolve(env.HOME || homedir());
  return {
    env,
    home,
    configDir: resolve(env.CLAUDE_CONFIG_DIR || join(home, '.claude')),
    managedDir: resolve(managedDir ?? MANAGED_DIRS[process.platform] ?? '/etc/claude-code'),
    pinnedVersion: pinnedVersion ?? null,
  };
}

export function pluginsFolder({ env, configDir }: Machine): string {
  return resolve(env.CLAUDE_CODE_PLUGIN_CACHE_DIR || join(configDir, 'plugins'));
}

export function transcriptsFolder({ configDir }: Machine): string {
  return join(configDir, 'projects');
}

/** Claude Code's own record of projects and trust. */
export function stateFile({ env, home, configDir }: Machine): string {
  return join(env.CLAUDE_CONFIG_DIR ? configDir : home, '.claude.json');
}
