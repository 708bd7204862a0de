import { basename, join } from 'node:path';
import { stateFile } from '../../claude/machine.ts';
import type { Hook, JsonPath, Setup } from '../../claude/types.ts';
import { isWithin } from '../../probe/paths.ts';
import { appendItems, removeValue, valueAt } from '../json-text.ts';
import { groupBy, type Kind, loadProblems, type Proposal } from '../proposal.ts';
import type { Scene } from '../scene.ts';
import { editSettings } from '../settings-edit.ts';

/** The settings file of the same reach as the file that the hook was written in. */
function rightFileFor({ source }: Hook, { launch, settingsFiles }: Setup): string {
  const { project, machine } = launch;
  if (settingsFiles.includes(source.file)) return source.file;
  if (source.kind === 'managed') return join(machine.managedDir, 'managed-settings.json');
  if (source.kind === 'user' && (project === machine.home || !isWithin(source.file, project)))
    return join(machine.configDir, 'settings.json');
  return join(project, '.claude', basename(source.file).includes('local') ? 'settings.local.json' : 'settings.json');
}

/** The path of the event's list of groups. */
function eventPathOf({ path }: Hook): JsonPath {
  const index = path.findIndex((key) => typeof key === 'number');
  return index < 0 ? path : path.slice(0, index);
}

function move(hooks: [Hook, ...Hook[]], setup: Setup): Pick<Proposal, 'title' | 'edits'> {
  const [from, to] = [hooks[0].source.file, rightFileFor(hooks[0], setup)];
  const edits = groupBy(hooks, (hook) => eventPathOf(hook).join('/')).flatMap(([hook]) => {
    let groups: unknown[] = [];
    const take = editSettings(from, (text) => {
      groups = [valueAt(text, eventPathOf(hook))].flat();
      // Claude Code rewrites its own state file all the time, so the hooks are only copied from there.
      return from === stateFile(setup.launch.machine) ? text : removeValue(text, eventPathOf(hook));
    });
    return [take, editSettings(to, (text) => appendItems(text, ['hooks', hook.event], groups))];
  });
  const title = from === to ? `Move the hooks of ${basename(to)} inside "hooks"` : `Move the hooks of ${from} to ${to}`;
  return { title, edits };
}

function strayHooks(
  { inventory }: Scene,
  { code, place, path, cause }: ReturnType<typeof loadProblems>[number],
): Hook[] {
  return inventory.setup.hooks.filter(
    (hook) =>
      hook.source.file === place.file &&
      hook.source.name === null &&
      hook.notLoaded?.cause === cause &&
      // An event at the top of a settings file can take the whole file down.
      (code === 'never-read' || (path?.length === 1 && path[0] === hook.event && hook.path[0] === hook.event)),
  );
}

export const unreadPlace: Kind = {
  id: 'unread-place',
  propose: (scene) =>
    loadProblems(scene).flatMap((problem) => {
      const [first, ...others] = strayHooks(scene, problem);
      // A hook that has a loaded copy is only remarked on, and needs no second one.
      if (!first || problem.answers.every(({ finding }) => finding.severity === 'info')) return [];
      return { ...move([first, ...others], scene.inventory.setup), answers: problem.answers };
    }),
};
