import { basename } from 'node:path';
import type { Hook, JsonPath } from '../../claude/types.ts';
import type { Edit } from '../draft.ts';
import { setValue } from '../json-text.ts';
import { type Kind, loadProblems } from '../proposal.ts';
import { editSettings, groupPathOf, setKeys, setOptions } from '../settings-edit.ts';

/** What to do about the value at `path`, where the hook leaves no doubt of what was meant. */
function correction(hook: Hook, path: JsonPath): [what: string, edit: Edit] | null {
  const isAt = (place: JsonPath, key: string): boolean => [...place, key].join('/') === path.join('/');
  const { file } = hook.source;
  if (isAt(hook.path, 'type') && [undefined, hook.type].includes(hook.entry.type?.toString().toLowerCase() as never))
    return [`Set "type" to "${hook.type}"`, setOptions(hook, { type: hook.type })];
  if (isAt(groupPathOf(hook), 'matcher') && Array.isArray(hook.group.matcher) && hook.matcher)
    return ['Write the list of matchers as one', setKeys(file, groupPathOf(hook), { matcher: hook.matcher })];
  if (!isAt(hook.path, 'hooks')) return null;
  const { matcher, ...handler } = hook.entry;
  const wrap = (text: string): string => setValue(text, hook.path, { matcher, hooks: [handler] });
  return ['Put the hook into a "hooks" list', editSettings(file, wrap)];
}

export const entryShape: Kind = {
  id: 'entry-shape',
  propose: (scene) =>
    loadProblems(scene).flatMap(({ path, place, answers }) => {
      const hooks = scene.inventory.setup.hooks.filter(({ source }) => source.file === place.file);
      const [what, edit] = (path && hooks.map((hook) => correction(hook, path)).find(Boolean)) ?? [];
      return edit ? { title: `${what} in ${basename(place.file)}, line ${place.line}`, answers, edits: [edit] } : [];
    }),
};
