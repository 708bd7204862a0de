import { chmodSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { commandOf, DEMO_GUARDS, type DemoGuard } from './guards.ts';

const PROJECTS = ['billing-api', 'storefront', 'infra'] as const;
const PLUGIN = 'no-root@sample';

/** The folder that holds an owner's `hooks` folder. */
export function configFolder(home: string, owner: DemoGuard['owner']): string {
  if (owner === 'plugin') return join(home, '.claude/plugins/cache/sample/no-root/1.0.0');
  return join(owner === 'user' ? home : projectFolder(home, owner), '.claude');
}

export function projectFolder(home: string, name: string): string {
  return join(home, 'code', name);
}

/** Writes the sample set-up into a scratch home. Files that are already as they should be are left alone. */
export function writeHome(home: string): void {
  for (const [file, content] of Object.entries(filesOf(home))) {
    const text = typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`;
    const mode = file.endsWith('.sh') ? 0o755 : 0o644;
    mkdirSync(dirname(file), { recursive: true });
    if (!existsSync(file) || readFileSync(file, 'utf8') !== text) writeFileSync(file, text);
    if ((statSync(file).mode & 0o777) !== mode) chmodSync(file, mode);
  }
}

/** Scripts as text and JSON files as objects, by path. */
function filesOf(home: string): Record<string, string | object> {
  const at = (owner: DemoGuard['owner'], name: string) => join(configFolder(home, owner), name);
  const formatter = { type: 'command', command: commandOf({ owner: 'storefront', script: 'format.sh' }) };
  const installed = { scope: 'user', installPath: configFolder(home, 'plugin'), version: '1.0.0' };
  const trusted = PROJECTS.map((name) => [projectFolder(home, name), { hasTrustDialogAccepted: true }]);
  return {
    ...Object.fromEntries(DEMO_GUARDS.map(({ owner, script, text }) => [at(owner, `hooks/${script}`), text])),
    [at('storefront', 'hooks/format.sh')]: '#!/bin/sh\ncat >/dev/null\necho "Formatted."\n',
    [at('billing-api', 'settings.json')]: { hooks: hooksOf('billing-api') },
    [at('infra', 'settings.json')]: { hooks: hooksOf('infra') },
    [at('storefront', 'settings.json')]: {
      hooks: { ...hooksOf('storefront'), PostToolUse: [{ matcher: 'Write|Edit', hooks: [formatter] }] },
    },
    [at('user', 'settings.json')]: { hooks: hooksOf('user'), enabledPlugins: { [PLUGIN]: false } },
    [at('user', 'plugins/installed_plugins.json')]: { version: 2, plugins: { [PLUGIN]: [installed] } },
    [at('plugin', '.claude-plugin/plugin.json')]: { name: 'no-root', version: '1.0.0' },
    [at('plugin', 'hooks/hooks.json')]: { hooks: hooksOf('plugin') },
    [join(home, '.claude.json')]: { projects: Object.fromEntries(trusted) },
  };
}

function hooksOf(owner: DemoGuard['owner']): object {
  return {
    PreToolUse: DEMO_GUARDS.filter((guard) => guard.owner === owner).map((guard) => ({
      matcher: guard.matcher,
      hooks: [{ type: 'command', command: commandOf(guard), timeout: 10, onFailure: guard.onFailure }],
    })),
  };
}
