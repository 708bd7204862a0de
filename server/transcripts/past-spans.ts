import type { NoticeKind } from '../../shared/notice.ts';
import type { Span } from '../../shared/status.ts';
import { HOUR, MINUTE } from '../../shared/time.ts';

/** Failures further apart than this say nothing about the time between them. */
export const LONGEST_PAUSE = HOUR;

const STATES: Partial<Record<NoticeKind, 'unguarded' | 'locked-out'>> = {
  error: 'unguarded',
  timeout: 'unguarded',
  'failed-blocked': 'locked-out',
  'timeout-blocked': 'locked-out',
};

/** The stretches in which notices, oldest first, show a guard to have been broken. They never show it healthy. */
export function pastSpans(notices: { at: number; kind: NoticeKind }[], now: number): Span[] {
  const spans: Span[] = [];
  let first: (typeof notices)[number] | undefined;
  for (const [index, notice] of notices.entries()) {
    const state = STATES[notice.kind];
    const next = notices[index + 1];
    first ??= notice;
    if (next && STATES[next.kind] === state && next.at - notice.at <= LONGEST_PAUSE) continue;
    const oneOffTimeout = first === notice && notice.kind.startsWith('timeout');
    const to = Math.min(notice.at + MINUTE, next?.at ?? now, now);
    const failMode = state === 'unguarded' ? 'open' : 'closed';
    if (state && !oneOffTimeout && to > first.at)
      spans.push({ from: first.at, to, state, failMode, origin: 'transcripts' });
    first = undefined;
  }
  return spans;
}
