import { chmodSync, existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { DemoAction, DemoState } from '../../shared/demo.ts';
import { configFolder, projectFolder, writeHome } from './home.ts';

function placesIn(home: string): { hooks: string; movedHooks: string; script: string } {
  return {
    hooks: join(configFolder(home, 'billing-api'), 'hooks'),
    movedHooks: join(projectFolder(home, 'billing-api'), 'tools/hooks'),
    script: join(configFolder(home, 'storefront'), 'hooks/block-publish.sh'),
  };
}

export function demoState(home: string): DemoState {
  const { hooks, script } = placesIn(home);
  const mode = statSync(script, { throwIfNoEntry: false })?.mode ?? 0;
  return { folderMoved: !existsSync(hooks), executeBitDropped: (mode & 0o100) === 0 };
}

/** Changes the scratch home on disk and tells the daemon nothing: it has to notice by itself. */
export function act(home: string, action: DemoAction): void {
  const { hooks, movedHooks, script } = placesIn(home);
  if (action === 'drop-execute-bit') chmodSync(script, 0o644);
  if (action === 'move-folder') move(hooks, movedHooks);
  if (action === 'restore') {
    move(movedHooks, hooks);
    writeHome(home);
  }
}

function move(from: string, to: string): void {
  if (!existsSync(from) || existsSync(to)) return;
  mkdirSync(dirname(to), { recursive: true });
  renameSync(from, to);
}
