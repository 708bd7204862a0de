import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Timeline } from '../../shared/status.ts';
import { SECOND } from '../../shared/time.ts';
import { get, queryOf } from './client.ts';

/** A timeline, and the period that it was fetched for. */
export interface History extends Timeline {
  from: number;
  to: number;
}

interface Batch {
  length: number;
  ids: string[];
  answer: Promise<(id: string) => History>;
}

const MOST_IDS = 100;
/** About as many spans as a row's band has room for. */
const ROW_SLOTS = 60;
/** Time moves on even when nothing changes. */
const REFRESHED = { refetchInterval: 30 * SECOND, gcTime: 0, placeholderData: keepPreviousData };

let gathering: Batch | null = null;

/** A guard's history over the last `length` ms. */
export function useHistory(id: string, length: number, enabled: boolean): UseQueryResult<History> {
  return useQuery<History>({
    ...REFRESHED,
    queryKey: ['status', 'history', id, length],
    queryFn: async () => (await fetchHistories([id], length))(id),
    enabled,
  });
}

/**
 * A coarser history of a guard or a family, for a row of a list. Rows that ask in the same moment share one request.
 * Histories are costly, so a row asks again when its own `standing` changes, and not whenever any guard's does.
 */
export function useRowHistory(id: string, length: number, standing: string): UseQueryResult<History> {
  return useQuery<History>({
    ...REFRESHED,
    queryKey: ['row-history', id, length, standing],
    async queryFn() {
      if (gathering?.length !== length || gathering.ids.length >= MOST_IDS) gathering = startBatch(length);
      gathering.ids.push(id);
      return (await gathering.answer)(id);
    },
    meta: { hasPlaceholder: true },
  });
}

function startBatch(length: number): Batch {
  const ids: string[] = [];
  const answer = new Promise((resolve) => setTimeout(resolve)).then(() => {
    if (gathering?.ids === ids) gathering = null;
    return fetchHistories(ids, length, ROW_SLOTS);
  });
  return { length, ids, answer };
}

async function fetchHistories(ids: string[], length: number, slots?: number): Batch['answer'] {
  const to = Date.now();
  const from = to - length;
  const timelines = await get<Record<string, Timeline>>(`/timelines?${queryOf({ ids: ids.join(), from, to, slots })}`);
  return (id) => ({ from, to, spans: [], markers: [], ...timelines[id] });
}
