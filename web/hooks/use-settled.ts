import { notifyManager, type Query } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { queryClient } from '../api/queries.ts';

function isAwaited({ state, meta }: Query): boolean {
  return state.data === undefined && !meta?.hasPlaceholder;
}

/** Whether all that the view at `path` asked for on opening has come, so that it can be shown without jumping. */
export function useSettled(path: string): boolean {
  const [view, setView] = useState({ path, settled: false });
  if (view.path !== path) setView({ path, settled: false });
  useEffect(() => {
    if (view.settled) return;
    let timer: ReturnType<typeof setTimeout>;
    function check(): void {
      if (queryClient.isFetching({ type: 'active', predicate: isAwaited }) > 0) return;
      setView((current) => (current === view ? { ...view, settled: true } : current));
    }
    // An answer may draw parts that ask for more, so the check waits until components have heard of it.
    function checkSoon(): void {
      clearTimeout(timer);
      notifyManager.schedule(() => {
        clearTimeout(timer);
        timer = setTimeout(check);
      });
    }
    checkSoon();
    return queryClient.getQueryCache().subscribe(checkSoon);
  }, [view]);
  return view.settled;
}
