// Hooks in files that this launch of Claude Code never reads them from.
import { dirname, join } from 'node:path';
import { realPathOf } from './disk.ts';
import { stateFile } from './machine.ts';
import { misplacedHooks } from './misplaced.ts';
import { type Found, together, withhold } from './problems.ts';
import { foldersUpFrom } from './repository.ts';
import type { Context } from './settings.ts';
import type { SettingsKind } from './settings-file.ts';
import { readState } from './state-file.ts';
import type { Hook, LoadProblem, Source } from './types.ts';
import { asObject } from './values.ts';
import { writtenHooks } from './written-hooks.ts';

type Reason = Pick<LoadProblem, 'code' | 'cause' | 'remedy'>;

const NEVER_READ = ['hooks.json', 'hooks/hooks.json', 'settings.jsonc'];

/** `loaded` are the hooks found so far: a spare copy of one of those is no loss, and is left out. */
export function unreadHooks(context: Context, loaded: Hook[]): Found {
  const found = together([...neverRead(context), ...aboveTheStart(context), ...leftInMainCheckout(context)]);
  const known = new Set(loaded.map(identity));
  const hooks = found.hooks.filter((hook) => !known.has(identity(hook)) && known.add(identity(hook)));
  return { hooks, problems: found.problems.filter((problem) => hooks.some((hook) => hook.notLoaded === problem)) };
}

function identity({ event, matcher, command, args }: Hook): string {
  return JSON.stringify([event, matcher, command, args]);
}

function neverRead(context: Context): Found[] {
  const { machine, project } = context.launch;
  const { configDir, managedDir, home, env } = machine;
  const dropIns = join(managedDir, 'managed-settings.d');
  const from = (files: string[], kind: SettingsKind, rightFile: string): Found[] =>
    files.map((file) =>
      hooksIn(context, file, kind, {
        code: 'never-read',
        cause: `Claude Code never reads hooks from ${file}.`,
        remedy: `Move them into the "hooks" object of ${rightFile}.`,
      }),
    );
  const userFiles = [
    ...NEVER_READ.map((name) => join(configDir, name)),
    join(env.XDG_CONFIG_HOME || join(home, '.config'), 'claude/settings.json'),
    ...(readState(machine).hasHooks ? [stateFile(machine)] : []),
  ];
  const projectFiles = [...NEVER_READ.map((name) => join(project, '.claude', name)), join(project, 'settings.json')];
  const misnamed = context.reader
    .list(dropIns)
    .filter((name) => /^[^.].*\.json$/i.test(name) && !name.endsWith('.json'));
  const managedFiles = [join(managedDir, 'settings.json'), ...misnamed.map((name) => join(dropIns, name))];
  return [
    ...from(userFiles, 'user', join(configDir, 'settings.json')),
    hooksIn(context, join(configDir, 'settings.local.json'), 'user', {
      code: 'never-read',
      cause: 'Claude Code reads settings.local.json for one project only; it has no user-wide form.',
      remedy: `Move the hooks into ${join(configDir, 'settings.json')}.`,
    }),
    ...from(projectFiles, 'project', join(project, '.claude/settings.json')),
    ...from(managedFiles, 'managed', join(managedDir, 'managed-settings.json')),
  ];
}

/** Up to the repository's root; outside a repository, the nearest folder below home that has hooks. */
function aboveTheStart(context: Context): Found[] {
  const { launch, repository } = context;
  const home = realPathOf(launch.machine.home);
  const root = repository && repository.root !== home ? repository.root : null;
  const found: Found[] = [];
  for (const folder of foldersUpFrom(launch.project).slice(1)) {
    if (launch.project === root || launch.project === home || folder === home || dirname(folder) === folder) break;
    const reason: Reason = {
      code: 'started-in-subfolder',
      cause: `Claude Code starts in ${launch.project} and does not read the settings of ${folder} above it.`,
      remedy: `Start Claude Code in ${folder}, or move the hook to your user settings with an absolute path to its script.`,
    };
    found.push(hooksIn(context, join(folder, '.claude/settings.json'), 'project', reason));
    found.push(hooksIn(context, join(folder, '.claude/settings.local.json'), 'local', reason));
    if (root ? folder === root : found.some(({ hooks }) => hooks.length)) break;
  }
  return found;
}

/** A worktree that has settings of its own differs on purpose; one that has none never got the file. */
function leftInMainCheckout(context: Context): Found[] {
  const { repository, reader } = context;
  if (!repository || repository.mainRoot === repository.root) return [];
  if (reader.read(join(repository.root, '.claude/settings.json'))) return [];
  const reason: Reason = {
    code: 'never-read',
    cause: `The worktree ${repository.root} has no .claude/settings.json, and Claude Code does not read the main checkout's.`,
    remedy: "Commit the file and the hook's script, and bring them onto the worktree's branch.",
  };
  return [hooksIn(context, join(repository.mainRoot, '.claude/settings.json'), 'project', reason)];
}

function hooksIn({ reader, files }: Context, file: string, kind: SettingsKind, reason: Reason): Found {
  const document = files.some((loaded) => loaded.document.file === file) ? null : reader.read(file);
  if (!document) return { hooks: [], problems: [] };
  const source: Source = { kind, file, name: null, pluginRoot: null };
  const hooks = [
    ...writtenHooks(asObject(document.value).hooks, ['hooks'], source, document),
    ...misplacedHooks(document, source).hooks.map((hook) => ({ ...hook, notLoaded: null })),
  ];
  return withhold({ hooks, problems: [] }, { ...reason, place: { file, line: hooks[0]?.line ?? null }, path: null });
}
