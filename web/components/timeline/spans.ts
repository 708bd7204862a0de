import type { Span } from '../../../shared/status.ts';
import type { Period } from './ranges.ts';

export const ORIGIN_LABELS: Record<Span['origin'], string> = {
  observed: 'Observed',
  transcripts: 'From transcripts',
  sample: 'Sample data',
};

/** The stretches between spans, which must be in order, when nobody was watching. */
export function gapsBetween(spans: Span[]): Period[] {
  return spans.flatMap((span, index) => {
    const previous = spans[index - 1];
    return previous && previous.to < span.from ? [{ from: previous.to, to: span.from }] : [];
  });
}
