import { basename, dirname, join, relative } from 'node:path';
import { groupsOf } from '../../../shared/group-by.ts';
import { statOf } from '../../claude/disk.ts';
import { foldersUpFrom } from '../../claude/repository.ts';
import { scriptsOf } from '../../probe/anatomy/anatomy.ts';
import { isWithin } from '../../probe/paths.ts';
import type { HookFile } from '../../probe/types.ts';
import { scriptMissing } from '../../rules/start/script-missing.ts';
import { quoteCall } from '../../rules/wording.ts';
import type { Db } from '../../store/database.ts';
import type { Edit } from '../draft.ts';
import { findNewFolder } from '../find-folder.ts';
import type { Objection } from '../objections.ts';
import { editCommand, escapePattern, isPlain, isShared, replaceWord, spellPath } from '../paths.ts';
import { foundBy, type HookProblem, type Kind, type Proposal } from '../proposal.ts';
import { type Scene, standingIn } from '../scene.ts';

type Lost = HookProblem & { script: HookFile };

/** Changes only the part of the path that differs, where the command spells that part out. */
function repoint({ standing, script }: Lost, folder: string): Edit {
  const [from, to] = [script.path, join(folder, basename(script.path))];
  // Other arguments, such as a rules file, went with a folder that is gone.
  const moved: [string, string][] = statOf(dirname(from))
    ? [[from, to]]
    : [
        [dirname(from), folder],
        [from, to],
      ];
  // The longest spelling first, so that a bare folder name is not taken for another of the same name.
  const swaps = moved.flatMap(([old, current]) =>
    foldersUpFrom(dirname(old))
      .filter((above) => isWithin(dirname(current), above))
      .map((above) => [relative(above, old), relative(above, current)] as const)
      .reverse(),
  );
  return editCommand(standing.hook, (word) => {
    for (const [old, current] of swaps) {
      const pattern = new RegExp(`(?<![\\w.-])${escapePattern(old)}(?![\\w.-])`, 'g');
      if (isPlain(current) && pattern.test(word)) return word.replace(pattern, current);
    }
    return replaceWord(word, script.written, spellPath(standing, to));
  });
}

function objectionIn(scene: Scene, lost: Lost[]): Objection | null {
  for (const { standing, script } of lost) {
    const after = standingIn(scene, standing.id);
    const isFound =
      after && scriptsOf(after).some(({ path, error }) => !error && basename(path) === basename(script.path));
    if (!isFound)
      return {
        id: null,
        reason: `The command of ${standing.name} builds its path in a way that cannot be edited safely.`,
      };
    const [call] = after.evidence?.lost ?? [];
    if (call)
      return {
        id: after.id,
        reason: `In its new place ${after.name} would not answer ${quoteCall(call)} as it used to.`,
      };
  }
  return null;
}

async function proposalFor(lost: [Lost, ...Lost[]], db: Db): Promise<Proposal[]> {
  const { standing, script } = lost[0];
  const found = await findNewFolder(
    db,
    standing,
    lost.map((each) => ({ id: each.standing.id, path: each.script.path })),
  );
  if (!found) return [];
  const { project } = standing.setup.launch;
  const shown = (folder: string): string => (isWithin(folder, project) ? relative(project, folder) || '.' : folder);
  const pointAt = (place: string): string =>
    `Point ${basename(standing.hook.source.file)} at ${place} instead of ${shown(dirname(script.path))}`;
  if ('obstacle' in found)
    return [{ title: pointAt('the new folder'), answers: lost, edits: [], obstacle: found.obstacle }];
  const there = lost.filter((each) => statOf(join(found.folder, basename(each.script.path)))?.isFile());
  return [
    {
      title: pointAt(shown(found.folder)),
      answers: there,
      edits: there.map((each) => repoint(each, found.folder)),
      note: found.byName
        ? 'The folder was found by the names of the scripts in it. Check that they are the same scripts.'
        : null,
      demand: (after) => objectionIn(after, there),
    },
  ];
}

export const movedFolder: Kind = {
  id: 'moved-folder',
  async propose(scene, db) {
    const lost = foundBy(scene, scriptMissing).flatMap((problem): Lost[] => {
      const { hook } = problem.standing;
      const script = scriptsOf(problem.standing).find(({ error }) => error === 'ENOENT' || error === 'ENOTDIR');
      // Shared settings that name a script of each project are right for the other projects.
      const isPerProject = isShared(hook) && /CLAUDE_PROJECT_DIR|^["']?[\w.]/.test(script?.written ?? '');
      return script && !hook.notLoaded && !isPerProject ? [{ ...problem, script }] : [];
    });
    const groups = groupsOf(lost, ({ standing, script }) => `${standing.hook.source.file}\n${dirname(script.path)}`);
    return (await Promise.all(groups.map((group) => proposalFor(group, db)))).flat();
  },
};
