import { statOf } from '../claude/disk.ts';
import type { Machine } from '../claude/types.ts';
import type { Inventory } from '../guards/types.ts';
import type { Db } from '../store/database.ts';
import {
  type Attribution,
  attributeSuccess,
  type Clue,
  projectsToAttribute,
  settleNotices,
  unattributedSuccesses,
  unsettledNotices,
} from '../store/notice-attribution.ts';
import { attribute } from './attribute.ts';
import { pace } from './pace.ts';

const NOTICES_AT_ONCE = 300;

/** Gives the notices that have not been looked at yet their guards. `known` spares reading a project again. */
export async function attributeStored(
  db: Db,
  machine: Machine,
  known?: (project: string) => Inventory | undefined,
): Promise<void> {
  for (const project of projectsToAttribute(db)) {
    const exists = project && statOf(project)?.isDirectory();
    const inventory = exists ? (known?.(project) ?? (await readProject(db, machine, project))) : null;
    const find = remembering(inventory);
    for (let notices = unsettledNotices(db, project, NOTICES_AT_ONCE); notices.length > 0; ) {
      settleNotices(
        db,
        notices.map((notice) => ({ id: notice.id, attribution: find(notice) })),
      );
      await pace();
      notices = unsettledNotices(db, project, NOTICES_AT_ONCE);
    }
    for (const success of unattributedSuccesses(db, project)) attributeSuccess(db, success.id, find(success)?.guardId);
    await pace();
  }
}

/** Loaded only when there is something to attribute, which spares most runs of `guardwatch notices` the time. */
async function readProject(db: Db, machine: Machine, project: string): Promise<Inventory> {
  const [{ takeInventory }, { launchFor }] = await Promise.all([
    import('../guards/inventory.ts'),
    import('../claude/launch.ts'),
  ]);
  return takeInventory(db, launchFor(machine, project));
}

/** Most notices repeat an earlier one. The call itself matters only where a hook has an `if`. */
function remembering(inventory: Inventory | null): (clue: Clue) => Attribution | null {
  if (!inventory?.subjects.length) return () => null;
  const byCall = inventory.subjects.some(({ hook }) => hook.condition);
  const answers = new Map<string, Attribution | null>();
  return (clue) => {
    const key = JSON.stringify([
      clue.kind,
      clue.event,
      clue.command,
      clue.detail,
      byCall ? clue.call : clue.call?.tool,
    ]);
    if (answers.size > NOTICES_AT_ONCE) answers.clear();
    if (!answers.has(key)) answers.set(key, attribute(clue, inventory));
    return answers.get(key) ?? null;
  };
}
