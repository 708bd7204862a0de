import { isBroken } from '../../../shared/states.ts';
import type { Span } from '../../../shared/status.ts';
import { type Period, percentOf } from './ranges.ts';

export const ORIGIN_LABELS: Record<Span['origin'], string> = {
  observed: 'Observed',
  transcripts: 'From transcripts',
  sample: 'Sample data',
};

/** A span, or with none a gap, when nobody was watching. */
export interface Stretch extends Period {
  span: Span | null;
}

// In percent of the band's width.
const LEAST_WIDTH = 0.8;
const LEAST_WIDTH_OF_TROUBLE = 1.5;
const LEAST_WIDTH_IN_A_CROWD = 0.4;
const MOST_SHIFT = 8;
/** With more stretches than this they are widened less, or brief trouble would paint the whole band. */
const CROWD = 30;

/** The spans, which must be in order, and the gaps between them. */
export function withGaps(spans: Span[]): Stretch[] {
  return spans.flatMap((span, index) => {
    const previous = spans[index - 1];
    const stretch = { from: span.from, to: span.to, span };
    return previous && previous.to < span.from
      ? [{ from: previous.to, to: span.from, span: null }, stretch]
      : [stretch];
  });
}

/**
 * Places stretches on a band, in percent. One too brief to see is widened and pushes earlier ones left, until a long
 * one takes up the slack. Where so many crowd together that the axis would lie, they overlap instead.
 */
export function layOut(stretches: Stretch[], period: Period): (Stretch & { left: number; width: number })[] {
  const scale = Math.min(1, CROWD / stretches.length);
  let taken = 100;
  return stretches
    .toReversed()
    .map((stretch, index) => {
      const least = leastWidth(stretch, index === 0, scale);
      const end = percentOf(stretch.to, period);
      const right = Math.max(Math.min(end, taken), end - MOST_SHIFT, least);
      taken = Math.min(percentOf(stretch.from, period), right - least);
      return { ...stretch, left: taken, width: right - taken };
    })
    .reverse();
}

function leastWidth({ span }: Stretch, isLatest: boolean, crowdScale: number): number {
  const scale = isLatest ? 1 : crowdScale;
  if (span && isBroken(span.state)) return Math.max(LEAST_WIDTH_OF_TROUBLE * scale, LEAST_WIDTH_IN_A_CROWD);
  // Every edit leaves a guard unproven for the moment that its probe takes, which is no news afterwards.
  return span?.state === 'unproven' && !isLatest ? 0 : LEAST_WIDTH * scale;
}
