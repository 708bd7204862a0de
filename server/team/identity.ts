import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { LONGEST_MACHINE_NAME } from '../../shared/team.ts';
import { shorten } from '../../shared/wording.ts';
import type { Db } from '../store/database.ts';
import { getPreference, setPreference } from '../store/preferences.ts';

export interface MachineIdentity {
  id: string;
  name: string;
}

/** The id is random and made at first use, because host names repeat and change. */
export function machineIdentity(db: Db): MachineIdentity {
  const id = getPreference<string>(db, 'team.machineId') ?? db.transaction(() => createId(db));
  return { id, name: getPreference<string>(db, 'team.machineName') ?? shorten(hostname(), LONGEST_MACHINE_NAME) };
}

function createId(db: Db): string {
  const id = getPreference<string>(db, 'team.machineId') ?? randomBytes(8).toString('hex');
  setPreference(db, 'team.machineId', id);
  return id;
}

/** The identity as it would be under a new name, if one is given. Stores no name. */
export function identityNamed(db: Db, typed: string | undefined): MachineIdentity {
  const name = typed?.trim();
  if (name !== undefined && (!name || name.length > LONGEST_MACHINE_NAME || /\p{Cc}/u.test(name))) {
    throw new Error(`A machine's name must be one line of 1 to ${LONGEST_MACHINE_NAME} characters.`);
  }
  return { ...machineIdentity(db), ...(name && { name }) };
}

export function renameMachine(db: Db, name: string): void {
  setPreference(db, 'team.machineName', name);
}
