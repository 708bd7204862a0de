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
