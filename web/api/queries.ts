import {
  keepPreviousData,
  type Query,
  QueryClient,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import type { Overview, Topic } from '../../shared/status.ts';
import { get, post, RefusedError } from './client.ts';

export const queryClient = new QueryClient({
  defaultOptions: {
    // The daemon says when to fetch again, and it is on loopback, so being offline does not matter.
    queries: { staleTime: Number.POSITIVE_INFINITY, retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

const refetching = new Set<Query>();
const outdated = new Set<Query>();

/** Fetches a topic's queries again, or all of them. Each goes at its own pace, so a slow one delays no other. */
export async function refetch(topic?: Topic): Promise<void> {
  await Promise.all(
    queryClient
      .getQueryCache()
      .findAll({ queryKey: topic && [topic] })
      .map(catchUp),
  );
}

/** A burst of changes costs one more fetch, and never cancels the one under way, which would starve the page. */
async function catchUp(query: Query): Promise<void> {
  outdated.add(query);
  if (refetching.has(query)) return;
  refetching.add(query);
  while (outdated.delete(query) && query.isActive()) {
    // An answer that is already on its way may be older than the change.
    if (query.state.fetchStatus === 'fetching') outdated.add(query);
    await query.fetch().catch(() => {});
  }
  // What no page shows is forgotten, so that going back to it never shows an old state first.
  if (query.getObserversCount() === 0) queryClient.getQueryCache().remove(query);
  else if (!query.isActive()) query.invalidate();
  refetching.delete(query);
}

interface ApiOptions {
  /** Keep showing the last answer while that of a new path loads, as when a filter changes. */
  keepPrevious?: boolean;
}

/** `GET /api` + `path`, fetched again whenever the daemon says that `topic` changed. */
export function useApi<Result>(topic: Topic, path: string, options: ApiOptions = {}): UseQueryResult<Result> {
  return useQuery<Result>({
    queryKey: [topic, path],
    queryFn: () => get<Result>(path),
    placeholderData: options.keepPrevious ? keepPreviousData : undefined,
  });
}

/** The same for a thing that may not exist, which gives null. As an error, it would flicker at every new fetch. */
export function useLookup<Result>(topic: Topic, path: string): UseQueryResult<Result | null> {
  return useQuery({
    queryKey: [topic, path],
    queryFn: () =>
      get<Result>(path).catch((error) => {
        if (error instanceof RefusedError && error.status === 404) return null;
        throw error;
      }),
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
