import { installedCopies } from '../claude/installed.ts';
import type { ProjectView } from '../guards/monitor.ts';
import type { Db } from '../store/database.ts';
import { settingsHash } from '../store/drill-basis.ts';
import { getPreference, removePreference, setPreference } from '../store/preferences.ts';

const ENABLED = 'drill.automatic';

export function isAutomatic(db: Db): boolean {
  return getPreference(db, ENABLED) === true;
}

/** Turning it on drills nothing: changes are counted from how the projects stand now. */
export function setAutomatic(db: Db, on: boolean, projects: ProjectView[]): void {
  db.transaction(() => {
    setPreference(db, ENABLED, on);
    for (const project of projects) markDrilled(db, project);
  });
}

/** Whether the version or the settings have changed since `markDrilled`. A project that is new has not changed. */
export function hasChanged(db: Db, project: ProjectView): boolean {
  const known = getPreference<string>(db, keyOf(project.folder));
  if (known === undefined) markDrilled(db, project);
  return known !== undefined && known !== conditionsOf(project);
}

export function markDrilled(db: Db, project: ProjectView): void {
  setPreference(db, keyOf(project.folder), conditionsOf(project));
}

export function forgetProject(db: Db, folder: string): void {
  removePreference(db, keyOf(folder));
}

export function wasMended(project: ProjectView, previous: ProjectView | null): boolean {
  return previous !== null && previous.moves.length > 0 && project.moves.length === 0;
}

function keyOf(folder: string): string {
  return `drill.conditions:${folder}`;
}

/** An update shows in what is installed well before it is the oldest version in use. */
function conditionsOf({ inventory: { setup } }: ProjectView): string {
  const installed = installedCopies(setup.launch.machine).map(({ version }) => version);
  return [setup.launch.version, ...installed, settingsHash(setup)].join(' ');
}
