import { once } from 'node:events';
import { connect } from 'node:net';
import { errorMessage } from '../../shared/wording.ts';
import type { ProcessResult } from './agent/protocol.ts';

const MOST_BODY_BYTES = 24 * 1024 * 1024;
const CONNECT_DEADLINE_MS = 5000;

export function isLoopback(url: string): boolean {
  return URL.canParse(url) && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
}

/** Posts a payload to an http hook as Claude Code does: redirects are not followed. */
export async function postToHook(
  request: { url: string; headers: Record<string, string> },
  body: string,
  deadlineMs: number,
): Promise<ProcessResult> {
  const started = performance.now();
  const signal = AbortSignal.timeout(Math.ceil(deadlineMs));
  const result = (fields: Partial<ProcessResult>): ProcessResult => ({
    ...{ ending: 'exited', exitCode: null, stdout: '', stderr: '', pipeHeld: false, cutShort: null },
    durationMs: performance.now() - started,
    ...fields,
  });
  try {
    const headers = new Headers(request.headers);
    headers.set('content-type', 'application/json');
    const response = await fetch(request.url, { method: 'POST', headers, body, redirect: 'manual', signal });
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      bytes += chunk.length;
      if (bytes > MOST_BODY_BYTES) return result({ exitCode: response.status, cutShort: 'output' });
      chunks.push(chunk);
    }
    return result({ exitCode: response.status, stdout: Buffer.concat(chunks).toString() });
  } catch (error) {
    return result(
      signal.aborted
        ? { ending: 'timeout' }
        : { ending: 'cannot-start', stderr: errorMessage((error as Error).cause ?? error) },
    );
  }
}

/** Connects and hangs up. Returns why that failed, or null. */
export async function whyUnreachable(url: string): Promise<string | null> {
  if (!URL.canParse(url)) return 'its address is not a URL';
  const { hostname, port, protocol } = new URL(url);
  const socket = connect({
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port || (protocol === 'https:' ? 443 : 80)),
  });
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(CONNECT_DEADLINE_MS) });
    return null;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code === 'ABORT_ERR' ? 'no answer' : (code ?? errorMessage(error));
  } finally {
    socket.destroy();
  }
}
