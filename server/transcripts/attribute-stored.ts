import { statOf } from '../claude/disk.ts';
import type { Machine } from '../claude/types.ts';
import { versionIn } from '../claude/versions.ts';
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

/** Gives the notices that have not been looked at yet their guards. Projects that are not `known` are added to it. */
export async function attributeStored(db: Db, machine: Machine, known = new Map<string, Inventory>()): Promise<void> {
  for (const { project, version } of projectsToAttribute(db)) {
    if (project && !known.has(project) && statOf(project)?.isDirectory())
      known.set(project, await readProject(db, machine, project, version));
    const inventory = known.get(project ?? '');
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
async function readProject(db: Db, machine: Machine, project: string, version: string | null): Promise<Inventory> {
  const [{ takeInventory }, { launchFor }] = await Promise.all([
    import('../guards/inventory.ts'),
    import('../claude/launch.ts'),
  ]);
  // Naming the version that wrote the notices spares a search through the project's transcripts for the one in use.
  const pinnedVersion = machine.pinnedVersion ?? versionIn(version);
  return takeInventory(db, launchFor({ ...machine, pinnedVersion }, project));
}

/** Most notices repeat an earlier one. The call itself matters only where a hook has an `if`. */
function remembering(inventory: Inventory | undefined): (clue: Clue) => Attribution | null {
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
