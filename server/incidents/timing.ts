import { MINUTE, SECOND } from '../../shared/time.ts';

/** A break shorter than this is a blink, such as an editor's save or a quick checkout: recorded, but not announced. */
export const BLINK = SECOND;

/** A recovery shorter than this is a blink too, and the incident goes on. */
export const RELAPSE = SECOND / 2;

/** Troubles that show within this time of each other may come from one change. */
export const SAME_CHANGE = 30 * SECOND;

/** A cause that came and went this often within the window (four flips) is flapping. */
export const FLAP_RECURRENCES = 2;
export const FLAP_WINDOW = 30 * MINUTE;
