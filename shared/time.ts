export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** How long a version or a start folder counts as in use after its last session. */
export const IN_USE_FOR = 7 * DAY;
