import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Timeline } from '../../shared/status.ts';
import { SECOND } from '../../shared/time.ts';
import { get } from './client.ts';

/** A timeline, and the period that it was fetched for. */
export interface History extends Timeline {
  from: number;
  to: number;
}

interface Batch {
  length: number;
  ids: string[];
  answer: Promise<{ from: number; to: number; timelines: Record<string, Timeline> }>;
}

const MOST_IDS = 100;
/** Time moves on even when nothing changes. */
const FRESH_FOR = 30 * SECOND;

let gathering: Batch | null = null;

/** A guard's history over the last `length` ms. Those asked for in the same moment share one request. */
export function useHistory(id: string, length: number, enabled = true): UseQueryResult<History> {
  return useQuery({
    queryKey: ['status', 'timeline', id, length],
    async queryFn() {
      if (gathering?.length !== length || gathering.ids.length >= MOST_IDS) gathering = startBatch(length);
      gathering.ids.push(id);
      const { from, to, timelines } = await gathering.answer;
      return { from, to, spans: [], markers: [], ...timelines[id] };
    },
    enabled,
    staleTime: FRESH_FOR,
    refetchInterval: FRESH_FOR,
    gcTime: FRESH_FOR,
    placeholderData: keepPreviousData,
  });
}

function startBatch(length: number): Batch {
  const ids: string[] = [];
  const answer = new Promise((resolve) => setTimeout(resolve)).then(async () => {
    if (gathering?.ids === ids) gathering = null;
    const to = Date.now();
    const from = to - length;
    return { from, to, timelines: await get<Record<string, Timeline>>(`/timelines?ids=${ids}&from=${from}&to=${to}`) };
  });
  return { length, ids, answer };
}
