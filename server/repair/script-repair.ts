import { groupsOf } from '../../shared/group-by.ts';
import type { Rule } from '../rules/rule.ts';
import type { FileState } from '../store/repairs.ts';
import { editFile } from './draft.ts';
import { foundBy, type Kind } from './proposal.ts';

interface ScriptRepair {
  id: string;
  /** Its findings' place is the script to change. */
  rule: Rule;
  title(path: string): string;
  change(file: FileState): Partial<FileState>;
  note?(path: string): string | null;
}

/** A kind of repair that changes how a script is saved, and none of its code. */
export function scriptRepair({ id, rule, title, change, note }: ScriptRepair): Kind {
  return {
    id,
    propose: (scene) =>
      groupsOf(
        foundBy(scene, rule).filter(({ standing }) => !standing.hook.notLoaded),
        ({ finding }) => finding.causeId,
      ).flatMap((answers) => {
        const path = answers[0].finding.place?.file;
        return path ? { title: title(path), answers, edits: [editFile(path, change)], note: note?.(path) } : [];
      }),
  };
}
