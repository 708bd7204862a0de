import { unescape as decodePercent } from 'node:querystring';
import { version } from '../../../package.json';
import { HOUR, SECOND } from '../../../shared/time.ts';
import type { Answer } from './transport.ts';

export interface Failure {
  /** Never holds the address or the service's answer, which may echo it. */
  problem: string;
  /** `retry`: it may pass. `refused`: this message never will. `gone`: no message ever will. */
  verdict: 'retry' | 'refused' | 'gone';
  retryAfterMs?: number;
}

export interface Post {
  url: URL;
  body: string;
  headers?: Record<string, string>;
  /** The statuses by which this service says that the address no longer exists. */
  gone: number[];
  /** Those by which it refuses a message for good. Any other failure is retried. */
  refused: number[];
}

const TIMEOUT = 15 * SECOND;
const LONGEST_RETRY_AFTER = 6 * HOUR;

/** Resolves to null once the service has answered 2xx. A redirect is not followed. */
export async function post(request: Post, stop?: AbortSignal): Promise<Failure | null> {
  const url = new URL(request.url);
  const login = `${decodePercent(url.username)}:${decodePercent(url.password)}`;
  url.username = url.password = '';
  const timeout = AbortSignal.timeout(TIMEOUT);
  try {
    const { transmit } = await import('./transport.ts');
    const answer = await transmit(url, {
      headers: {
        'content-type': 'application/json',
        'user-agent': `guardwatch/${version}`,
        ...(login !== ':' && { authorization: `Basic ${Buffer.from(login).toString('base64')}` }),
        ...request.headers,
      },
      body: request.body,
      signal: stop ? AbortSignal.any([stop, timeout]) : timeout,
    });
    return answer.status < 300 ? null : judge(answer, request);
  } catch (error) {
    if (timeout.aborted) return { verdict: 'retry', problem: `It did not answer in ${TIMEOUT / SECOND} s.` };
    return { verdict: 'retry', problem: whyUnreached(error as NodeJS.ErrnoException) };
  }
}

function whyUnreached({ code, message }: NodeJS.ErrnoException): string {
  const status = /^Proxy [\w ]+\((\d{3})\)/.exec(message)?.[1];
  if (status) return `The proxy answered ${status} and did not pass the alert on.`;
  if (code === 'ERR_INVALID_URL' || message.startsWith('Invalid URL'))
    return 'HTTPS_PROXY or HTTP_PROXY is not an address such as http://proxy:8080.';
  return `It could not be reached${code ? ` (${code})` : ''}.`;
}

function judge({ status, retryAfter }: Answer, { gone, refused }: Post): Failure {
  if (gone.includes(status))
    return { verdict: 'gone', problem: `It answered ${status}: the address no longer exists.` };
  if (refused.includes(status)) return { verdict: 'refused', problem: `It answered ${status} and refused the alert.` };
  const problem = `It answered ${status}${status < 400 ? ', a redirect, which is not followed' : ''}.`;
  return { verdict: 'retry', problem, retryAfterMs: parseRetryAfter(retryAfter, Date.now()) };
}

/** Seconds, which Discord may give with a fraction, or a date. */
export function parseRetryAfter(header: string | undefined, now: number): number | undefined {
  const ms = /^[\d.]+$/.test(header ?? '') ? Number(header) * SECOND : Date.parse(header ?? '') - now;
  return ms > 0 ? Math.min(ms, LONGEST_RETRY_AFTER) : undefined;
}
