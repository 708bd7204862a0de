import { errorMessage } from '../../shared/wording.ts';
import type { Workbench } from '../guards/types.ts';
import { createSandbox } from '../probe/sandbox.ts';
import { dataFolder } from '../store/data-folder.ts';
import { type Db, openDatabase, openScratchDatabase } from '../store/database.ts';

/** For commands that can answer without stored state, as in a CI job whose home is read-only. */
export function openWorkbench(): Workbench {
  const folder = dataFolder();
  let db: Db;
  try {
    db = openDatabase(folder);
  } catch (error) {
    console.error(`guardwatch: going on without history or accepted findings. ${errorMessage(error)}`);
    db = openScratchDatabase();
  }
  return { db, sandbox: createSandbox(folder) };
}
