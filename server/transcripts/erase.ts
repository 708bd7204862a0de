import { forgetOffered } from '../guards/offered.ts';
import type { Db } from '../store/database.ts';
import { emptyLog, eraseNoticeText, eraseQuotedOutput } from '../store/notice-retention.ts';
import { pace } from './pace.ts';

const NOTICES_AT_ONCE = 100;

/** Overwrites the text that was taken from transcripts. Returns how many notices had some. */
export async function eraseStoredText(db: Db): Promise<number> {
  let total = 0;
  for (let after: number | undefined = 0; after !== undefined; await pace()) {
    const { erased, lastId } = eraseNoticeText(db, after, NOTICES_AT_ONCE);
    total += erased;
    after = lastId;
  }
  eraseQuotedOutput(db);
  forgetOffered(db);
  emptyLog(db);
  return total;
}
