import './TimelineBand.css';
import type { ReactNode } from 'react';
import { STATE_LABELS, STATES } from '../../../shared/states.ts';
import type { Marker, Span } from '../../../shared/status.ts';
import { DAY, SECOND } from '../../../shared/time.ts';
import { duration } from '../../../shared/wording.ts';
import { formatTime } from '../kit/index.ts';
import { type Period, percentOf, ticksOf } from './ranges.ts';
import { layOut, ORIGIN_LABELS, type Stretch, withGaps } from './spans.ts';

interface Props extends Period {
  spans: Span[];
  markers?: Marker[];
  tall?: boolean;
}

/** States over time, where width is duration. Time that no span covers stays an empty outline. */
export function TimelineBand({ spans, markers = [], tall, ...period }: Props): ReactNode {
  const shown = spans.filter(({ from, to }) => to >= period.from && from <= period.to);
  return (
    <div className="band" data-tall={tall} role="img" aria-label={summarise(shown, period)}>
      <div className="band-track">
        {layOut(withGaps(shown), period).map(({ left, width, ...stretch }, index) => (
          <span
            key={index}
            className={stretch.span ? 'band-span' : 'band-gap'}
            data-tone={stretch.span?.state}
            data-origin={stretch.span?.origin}
            style={{ left: `${left}%`, width: `${width}%` }}
            title={describe(stretch)}
          />
        ))}
      </div>
      {markers.map(({ at, kind, label }) => (
        <span
          key={`${at} ${kind} ${label}`}
          className="band-marker"
          data-kind={kind}
          style={{ left: `${percentOf(at, period)}%` }}
          title={`${label}\n${formatTime(at)}`}
        />
      ))}
    </div>
  );
}

function describe({ span, from, to }: Stretch): string {
  const what = span ? `${STATE_LABELS[span.state]} (${ORIGIN_LABELS[span.origin].toLowerCase()})` : 'Not watched';
  return `${what}\n${formatTime(from)} to ${formatTime(to)}, ${duration(to - from)}`;
}

function summarise(spans: Span[], period: Period): string {
  const timeIn = (some: Span[]) =>
    some.reduce((sum, { from, to }) => sum + Math.min(to, period.to) - Math.max(from, period.from), 0);
  const parts = STATES.filter((state) => spans.some((span) => span.state === state)).map(
    (state) => `${STATE_LABELS[state]}: ${duration(timeIn(spans.filter((span) => span.state === state)))}`,
  );
  const unwatched = period.to - period.from - timeIn(spans);
  if (unwatched >= SECOND) parts.push(`Not watched: ${duration(unwatched)}`);
  return `History. ${parts.join('. ')}`;
}

const CLOCK = new Intl.DateTimeFormat(undefined, { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
const DATE = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });

/** The labels for the bands above or below it, which must be as wide as it is. */
export function TimelineAxis(period: Period): ReactNode {
  const format = period.to - period.from > DAY ? DATE : CLOCK;
  return (
    <div className="axis" aria-hidden>
      {ticksOf(period)
        .map((at) => ({ at, percent: percentOf(at, period) }))
        .filter(({ percent }) => percent > 5 && percent < 85)
        .map(({ at, percent }) => (
          <span key={at} style={{ left: `${percent}%` }}>
            {format.format(at)}
          </span>
        ))}
      <span className="axis-now">now</span>
    </div>
  );
}
