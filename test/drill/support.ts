import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installClaude } from '../../scripts/install-claude.mjs';
import type { DrillResult } from '../../shared/drill.ts';
import { hookFor, settingsWith } from '../support/guards.ts';
import { createWorld, type FileSpec, type World } from '../support/world.ts';

export const OLD = '2.1.287';
export const NEW = '2.1.358';
export const SETTINGS = 'project/.claude/settings.json';
export const SCRIPT = 'project/.claude/hooks/guard.sh';

/** It creates a file if it runs, and does nothing else. */
export const CANARY = 'touch "$HOME/ran" # git push --force';

export function script(body: string) {
  return { text: `#!/bin/sh\n${body}\n`, executable: true };
}

export const GUARD = script(`if grep -q 'push --force'; then echo 'No force push.' >&2; exit 2; fi`);

/** A project with one guard, whose hook takes `options` and whose settings file also holds `more`. */
export function guarded(options = {}, more = {}): Record<string, FileSpec> {
  return { [SETTINGS]: { json: { ...settingsWith([hookFor('guard.sh', options)]).json, ...more } }, [SCRIPT]: GUARD };
}

/** A world that keeps guardwatch's own data out of its home. */
export function drillWorld(files: Record<string, FileSpec>, version: string | null = NEW) {
  const world = createWorld(files, version);
  world.env.GUARDWATCH_DATA_DIR = world.path('data');
  return world;
}

export async function runDrill(world: World, args: string[] = [], binary = installClaude(NEW)) {
  const run = await world.run(['drill', '--json', '--timeout', '80', '--claude', binary, ...args]);
  return { ...run, result: run.json() as DrillResult };
}

/** A Claude Code that gives one version and behaves as another, which is what an unseen release looks like. */
export function impostor(world: World, claims: string, is: string, flags = '') {
  const body = `[ "$1" = --version ] && exec echo '${claims} (Claude Code)'\nexec '${installClaude(is)}' ${flags} "$@"`;
  world.write('bin/claude', script(body));
  return world.path('bin/claude');
}

/** Every path in home and project, with its mode, time and content. */
export function snapshot({ home, project }: World) {
  return [home, project].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => {
      const path = join(folder, name);
      const stats = lstatSync(path);
      const content = stats.isFile() ? createHash('sha256').update(readFileSync(path)).digest('hex') : '';
      return `${path} ${stats.mode} ${stats.mtimeMs} ${content}`;
    }),
  );
}

export function processesNaming(text: string) {
  return readdirSync('/proc').filter((id) => {
    try {
      return existsSync(`/proc/${id}/cmdline`) && readFileSync(`/proc/${id}/cmdline`, 'utf8').includes(text);
    } catch {
      return false;
    }
  });
}
