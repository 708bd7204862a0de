import { forgetOffered } from '../guards/offered.ts';
import type { Db } from '../store/database.ts';
import { eraseNoticeText, scrubDatabase } from '../store/notice-retention.ts';

/** Removes the text that was taken from transcripts, from the file on disk too. Returns how many notices had some. */
export function eraseStoredText(db: Db): number {
  const erased = eraseNoticeText(db);
  forgetOffered(db);
  scrubDatabase(db);
  return erased;
}
