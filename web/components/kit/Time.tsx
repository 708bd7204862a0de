import type { ReactNode } from 'react';
import { MINUTE } from '../../../shared/time.ts';
import { duration } from '../../../shared/wording.ts';
import { useNow } from '../../hooks/use-now.ts';

const DAY_AND_TIME = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  hourCycle: 'h23',
});
const IN_FULL = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'long', hourCycle: 'h23' });

/** "Jan 2, 14:02", in the reader's own zone. */
export function formatTime(at: number): string {
  return DAY_AND_TIME.format(at);
}

export function DateTime({ at, children }: { at: number; children?: ReactNode }): ReactNode {
  return (
    <time dateTime={new Date(at).toISOString()} title={IN_FULL.format(at)}>
      {children ?? formatTime(at)}
    </time>
  );
}

/** "5 min ago" or "in 3 h", kept current. */
export function RelativeTime({ at }: { at: number }): ReactNode {
  const age = useNow() - at;
  const distance = Math.abs(age) < 2 * MINUTE ? '1 min' : duration(Math.abs(age));
  if (Math.abs(age) < MINUTE) return <DateTime at={at}>just now</DateTime>;
  return <DateTime at={at}>{age > 0 ? `${distance} ago` : `in ${distance}`}</DateTime>;
}
