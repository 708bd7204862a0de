import { Agent, EnvHttpProxyAgent, request } from 'undici';

export interface Answer {
  status: number;
  retryAfter: string | undefined;
}

/** Goes through the proxy that the environment names. An `http:` address is on this machine, where no proxy reaches. */
export async function transmit(
  url: URL,
  options: { headers: Record<string, string>; body: string; signal: AbortSignal },
): Promise<Answer> {
  const dispatcher = url.protocol === 'http:' ? new Agent() : new EnvHttpProxyAgent();
  // A request's own signal is not heeded until it has a connection.
  const end = (): Promise<void> => dispatcher.destroy();
  options.signal.addEventListener('abort', end);
  try {
    const { statusCode, headers, body } = await request(url, { ...options, method: 'POST', dispatcher });
    body.on('error', () => {});
    return { status: statusCode, retryAfter: headers['retry-after']?.toString() };
  } finally {
    await end();
  }
}
