import { matchesWildcards } from './values.ts';

/** Whether an entry of `allowedHttpHookUrls` covers a URL. A `*` stays within the scheme, host, port or path. */
export function urlMatches(pattern: string, address: string): boolean {
  if (pattern === '*') return true;
  const [, scheme = '', host = '', port, path] =
    /^([^:/]+):\/\/(\[[^\]]*\]|[^:/]*)(?::([^/]*))?(\/.*)?$/.exec(pattern) ?? [];
  if (!scheme || !URL.canParse(address)) return false;
  const url = new URL(address);
  const usualPort = url.protocol === 'https:' ? '443' : '80';
  return (
    matchesWildcards(`${scheme.toLowerCase()}:`, url.protocol) &&
    matchesWildcards(host.toLowerCase(), url.hostname) &&
    matchesWildcards(port ?? (host.includes('*') ? '*' : usualPort), url.port || usualPort) &&
    matchesWildcards(path ?? '*', url.pathname + url.search)
  );
}
