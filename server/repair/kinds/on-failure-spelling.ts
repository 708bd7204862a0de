import { basename } from 'node:path';
import { strayOnFailure } from '../../rules/fail-mode/on-failure.ts';
import { onFailureIgnored } from '../../rules/fail-mode/on-failure-ignored.ts';
import { renameKey } from '../json-text.ts';
import { foundBy, type HookProblem, type Kind, loadProblems, type Proposal } from '../proposal.ts';
import type { Scene } from '../scene.ts';
import { editSettings, groupPathOf, setKeys } from '../settings-edit.ts';
import { blocking } from './block-on-failure.ts';

function meansContinue(value: unknown): boolean {
  return /^(continue|allow|open|ignore|warn|pass|false|null)$/i.test(String(value).trim());
}

/** A key that Claude Code passes over. */
function forStrayKey(problem: HookProblem): Proposal[] {
  const { hook, name } = problem.standing;
  const stray = strayOnFailure(hook);
  if (!stray || hook.notLoaded || hook.entry.onFailure !== undefined) return [];
  if (meansContinue((stray.onGroup ? hook.group : hook.entry)[stray.key])) return [];
  const { edits, ...conditions } = blocking(problem.standing);
  const { file } = hook.source;
  const clear = stray.onGroup
    ? setKeys(file, groupPathOf(hook), { [stray.key]: undefined })
    : editSettings(file, (text) => renameKey(text, [...hook.path, stray.key], 'onFailure'));
  const title = stray.onGroup
    ? `Move "${stray.key}" from the group onto ${name}`
    : `Spell "${stray.key}" of ${name} as "onFailure"`;
  return [{ title, answers: [problem], edits: [clear, ...edits], ...conditions }];
}

/** A value that makes the entry invalid. Where "block" proves unsafe, the file is still mended by leaving it out. */
function forInvalidValues(scene: Scene): Proposal[] {
  return loadProblems(scene).flatMap(({ path, place, answers }) => {
    if (path?.at(-1) !== 'onFailure') return [];
    const at = path.slice(0, -1);
    const hook = scene.inventory.setup.hooks.find(
      (each) => each.source.file === place.file && each.path.join() === at.join(),
    );
    const where = `in ${basename(place.file)}, line ${place.line}`;
    const meant = meansContinue(hook?.entry.onFailure) ? 'continue' : 'block';
    return [
      {
        title: `Set "onFailure" to "${meant}" ${where}`,
        answers,
        edits: [setKeys(place.file, at, { onFailure: meant })],
      },
      {
        title: `Remove the invalid "onFailure" ${where}`,
        answers,
        edits: [setKeys(place.file, at, { onFailure: undefined })],
      },
    ];
  });
}

export const onFailureSpelling: Kind = {
  id: 'on-failure-spelling',
  propose: (scene) => [...forInvalidValues(scene), ...foundBy(scene, onFailureIgnored).flatMap(forStrayKey)],
};
