import { basename, join } from 'node:path';
import { groupsOf } from '../../../shared/group-by.ts';
import { eventMeantBy } from '../../claude/events.ts';
import { stateFile } from '../../claude/machine.ts';
import type { Hook, JsonPath, Setup } from '../../claude/types.ts';
import { appendItems, removeValue, valueAt } from '../json-text.ts';
import { type Kind, loadProblems, type Proposal } from '../proposal.ts';
import { editSettings } from '../settings-edit.ts';

/** The settings file of the same reach as the file that the hook was written in. */
function rightFileFor({ source }: Hook, { launch: { project, machine }, settingsFiles }: Setup): string {
  if (settingsFiles.includes(source.file)) return source.file;
  if (source.kind === 'managed') return join(machine.managedDir, 'managed-settings.json');
  return join(source.kind === 'user' ? machine.configDir : join(project, '.claude'), 'settings.json');
}

/** The path of the event's list of groups. */
function eventPathOf({ path, event }: Hook): JsonPath {
  return path.slice(0, path.findIndex((key) => eventMeantBy(String(key)) === event) + 1);
}

/** A hook in the wrong part of a settings file takes the whole file down, and is then reported as that. */
function isStray(hook: Hook): boolean {
  const path = eventPathOf(hook);
  if (path.length === 0 || hook.source.name !== null) return false;
  const isInPlace = path.length === 2 && path[0] === 'hooks';
  return hook.notLoaded?.code === 'never-read' || (hook.notLoaded?.code === 'file-invalid' && !isInPlace);
}

/** Also removes what held nothing else. */
function takeOut(text: string, path: JsonPath): string {
  const rest = removeValue(text, path);
  const parent = path.slice(0, -1);
  return parent.length > 0 && Object.keys(valueAt(rest, parent) ?? {}).length === 0 ? takeOut(rest, parent) : rest;
}

function move(hooks: [Hook, ...Hook[]], setup: Setup): Omit<Proposal, 'answers'> {
  const [from, to] = [hooks[0].source.file, rightFileFor(hooks[0], setup)];
  const events = groupsOf(hooks, (hook) => eventPathOf(hook).join('/')).map(([hook]) => hook);
  let lists: unknown[][] = [];
  const take = editSettings(from, (text) => {
    lists = events.map((hook) => [valueAt(text, eventPathOf(hook))].flat());
    return events.map(eventPathOf).reduceRight(takeOut, text);
  });
  const put = editSettings(to, (text) =>
    events.reduce((edited, { event }, index) => appendItems(edited, ['hooks', event], lists[index] ?? []), text),
  );
  return {
    title: from === to ? `Move the hooks of ${basename(to)} inside "hooks"` : `Move the hooks of ${from} to ${to}`,
    edits: [take, put],
    obstacle:
      from === stateFile(setup.launch.machine)
        ? 'Claude Code keeps its account in that file and rewrites it as it runs, so guardwatch leaves it alone.'
        : null,
  };
}

export const unreadPlace: Kind = {
  id: 'unread-place',
  propose: (scene) =>
    loadProblems(scene).flatMap(({ place, cause, answers }) => {
      const { setup } = scene.inventory;
      const [first, ...others] = setup.hooks.filter(
        (hook) => hook.source.file === place.file && hook.notLoaded?.cause === cause && isStray(hook),
      );
      // A hook that has a loaded copy is only remarked on, and needs no second one.
      if (!first || answers.every(({ finding }) => finding.severity === 'info')) return [];
      return { ...move([first, ...others], setup), answers };
    }),
};
