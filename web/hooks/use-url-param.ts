import { useSearchParams } from 'wouter';

/** A value kept in the address, so that the view can be bookmarked. The empty string removes it. */
export function useUrlParam(name: string): [value: string, set: (value: string) => void] {
  const [params, setParams] = useSearchParams();

  function set(value: string): void {
    // Read from the address itself, so that two changes in one event both last.
    const next = new URLSearchParams(location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    setParams(next, { replace: true });
  }

  return [params.get(name) ?? '', set];
}
