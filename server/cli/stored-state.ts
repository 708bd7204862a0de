import { errorMessage } from '../../shared/wording.ts';
import { dataFolder } from '../store/data-folder.ts';
import { type Db, openDatabase, openScratchDatabase } from '../store/database.ts';

/** For commands that can answer without stored state, as in a CI job whose home is read-only. */
export function openDatabaseIfPossible(): Db {
  try {
    return openDatabase(dataFolder());
  } catch (error) {
    console.error(`guardwatch: going on without history or accepted findings. ${errorMessage(error)}`);
    return openScratchDatabase();
  }
}
