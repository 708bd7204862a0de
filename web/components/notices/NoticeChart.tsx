import './NoticeChart.css';
import { type ReactNode, useState } from 'react';
import { EFFECT_LABELS, NOTICE_EFFECTS, type NoticeBucket, type NoticeSummary } from '../../../shared/notice.ts';
import { duration } from '../../../shared/wording.ts';
import { Badge, Card, DateTime, Disclosure, formatTime, Table } from '../kit/index.ts';
import { EFFECT_TONES } from './wording.ts';

function sumOf({ counts }: NoticeBucket): number {
  return NOTICE_EFFECTS.reduce((sum, effect) => sum + counts[effect], 0);
}

/** Stacked bars over time. The legend gives the totals, or the numbers of the bar under the pointer. */
export function NoticeChart({ summary: { buckets, bucketMs, totals } }: { summary: NoticeSummary }): ReactNode {
  const [pointed, point] = useState<NoticeBucket | null>(null);
  const most = Math.max(1, ...buckets.map(sumOf));
  const ticks = [buckets[0], buckets[buckets.length >> 1], buckets.at(-1)];
  return (
    <Card>
      <div className="row spread">
        <ul className="row notice-legend">
          {NOTICE_EFFECTS.map((effect) => (
            <li key={effect}>
              <strong style={{ minWidth: `${String(totals[effect]).length}ch` }}>
                {(pointed?.counts ?? totals)[effect].toLocaleString()}
              </strong>
              <Badge plain tone={EFFECT_TONES[effect]}>
                {EFFECT_LABELS[effect]}
              </Badge>
            </li>
          ))}
        </ul>
        <span className="muted small">
          {pointed ? `From ${formatTime(pointed.from)}` : `Each bar is ${duration(bucketMs)}; the tallest has ${most}`}
        </span>
      </div>
      <div className="notice-bars" role="img" aria-label="Notices over time" onPointerLeave={() => point(null)}>
        {buckets.map((bucket) => (
          <div key={bucket.from} onPointerEnter={() => point(bucket)}>
            {NOTICE_EFFECTS.filter((effect) => bucket.counts[effect] > 0).map((effect) => (
              <span
                key={effect}
                data-tone={EFFECT_TONES[effect]}
                style={{ height: `${(bucket.counts[effect] / most) * 100}%` }}
              />
            ))}
          </div>
        ))}
      </div>
      <div className="notice-ticks muted">
        {ticks.map((tick, place) => tick && <DateTime key={place} at={tick.from} />)}
      </div>
      <Disclosure summary="Show as a table">
        <Table label="Notices over time" columns={['From', ...NOTICE_EFFECTS.map((effect) => EFFECT_LABELS[effect])]}>
          {buckets.filter(sumOf).map(({ from, counts }) => (
            <tr key={from}>
              <td className="nowrap">{formatTime(from)}</td>
              {NOTICE_EFFECTS.map((effect) => (
                <td key={effect}>{counts[effect]}</td>
              ))}
            </tr>
          ))}
        </Table>
      </Disclosure>
    </Card>
  );
}
