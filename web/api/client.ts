import { connection, storeToken } from './connection.ts';

/** The daemon answered, and said no. */
export class RefusedError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Calls `/api` + `path` with this browser's token. Anything but a 2xx answer throws an error fit to show. */
export async function request(path: string, init: RequestInit = {}): Promise<Response> {
  const { token } = connection();
  const headers = { ...init.headers, ...(token && { authorization: `Bearer ${token}` }) };
  const response = await fetch(`/api${path}`, { ...init, headers }).catch((cause) => {
    throw new Error('guardwatch is not answering.', { cause });
  });
  if (response.ok) return response;
  // A refused pairing code says nothing about the token that this browser already has.
  if (response.status === 401 && path !== '/pair' && token === connection().token) storeToken(null);
  const body = await response.json().catch(() => null);
  throw new RefusedError(response.status, body?.message ?? `guardwatch answered with status ${response.status}.`);
}

export async function get<Result>(path: string): Promise<Result> {
  return (await request(path)).json();
}

export async function post<Result>(path: string, body: unknown = {}): Promise<Result> {
  const headers = { 'content-type': 'application/json' };
  const text = await (await request(path, { method: 'POST', headers, body: JSON.stringify(body) })).text();
  return JSON.parse(text || 'null');
}

export type QueryValues = Record<string, string | number | null | undefined>;

/** A query string of the values that are set. */
export function queryOf(values: QueryValues): string {
  const set = Object.entries(values).filter(([, value]) => value !== undefined && value !== null && value !== '');
  return new URLSearchParams(set.map(([name, value]) => [name, String(value)])).toString();
}
