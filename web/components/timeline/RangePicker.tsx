import type { ReactNode } from 'react';
import { useUrlParam } from '../../hooks/use-url-param.ts';
import { Segmented } from '../kit/index.ts';
import { fittingRange, RANGES, type Range } from './ranges.ts';

/** The range in the address, or else one that fits a history starting at `historyFrom`. */
export function useRange(historyFrom: number | null): Range {
  const [chosen] = useUrlParam('range');
  return RANGES.find(({ value }) => value === chosen) ?? fittingRange(historyFrom ? Date.now() - historyFrom : 0);
}

export function RangePicker({ range }: { range: Range }): ReactNode {
  const [, choose] = useUrlParam('range');
  return <Segmented label="Time range" options={RANGES} value={range.value} onChange={choose} />;
}
