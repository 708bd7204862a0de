import {
  keepPreviousData,
  QueryClient,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import type { Overview, Topic } from '../../shared/status.ts';
import { get, post } from './client.ts';

export const queryClient = new QueryClient({
  defaultOptions: {
    // The daemon says when to fetch again, and it is on loopback, so being offline does not matter.
    queries: { staleTime: Number.POSITIVE_INFINITY, retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

const refetching = new Set<Topic>();
const outdated = new Set<Topic>();

/** Fetches a topic's queries again. A burst of changes costs one more round, and never starves the page. */
export async function refetchTopic(topic: Topic): Promise<void> {
  outdated.add(topic);
  if (refetching.has(topic)) return;
  refetching.add(topic);
  const filter = { queryKey: [topic] };
  while (outdated.delete(topic)) {
    // An answer that is already on its way may be older than the change.
    if (queryClient.isFetching({ ...filter, type: 'active' }) > 0) outdated.add(topic);
    await queryClient.invalidateQueries(filter, { cancelRefetch: false });
  }
  refetching.delete(topic);
}

interface ApiOptions {
  enabled?: boolean;
  /** Keep showing the last answer while that of a new path loads, as when a filter changes. */
  keepPrevious?: boolean;
}

/** `GET /api` + `path`, fetched again whenever the daemon says that `topic` changed. */
export function useApi<Result>(topic: Topic, path: string, options: ApiOptions = {}): UseQueryResult<Result> {
  return useQuery<Result>({
    queryKey: [topic, path],
    queryFn: () => get<Result>(path),
    enabled: options.enabled,
    placeholderData: options.keepPrevious ? keepPreviousData : undefined,
  });
}

/** `POST /api` + `path` with the body given to `mutate`. It stays pending until the page shows the result. */
export function useAction<Body = void, Result = unknown>(path: string): UseMutationResult<Result, Error, Body> {
  return useMutation({
    mutationFn: (body: Body) => post<Result>(path, body),
    onSuccess: () => queryClient.invalidateQueries(),
  });
}

export function useOverview(): UseQueryResult<Overview> {
  return useApi<Overview>('status', '/overview');
}
