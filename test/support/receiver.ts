import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export type Receiver = Awaited<ReturnType<typeof startReceiver>>;

/** A loopback server that records what is posted to it. Set `answer` to change how it responds. */
export async function startReceiver() {
  const requests = [];
  const receiver = {
    url: '',
    answer: { status: 200, headers: {} } as { status: number; headers?: Record<string, string> },
    requests,
    /** The bodies that were answered with a success, on paths that start so. */
    taken: (path = '/') =>
      requests.filter((request) => request.status < 300 && request.path.startsWith(path)).map(({ body }) => body),
    close: () => void server.close().closeAllConnections(),
  };
  const server = createServer(async (request, response) => {
    const raw = await text(request).catch(() => null);
    if (raw === null) return;
    const { status, headers } = receiver.answer;
    const at = performance.now();
    requests.push({ path: request.url, headers: request.headers, raw, body: JSON.parse(raw), status, at });
    response.writeHead(status, headers).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  receiver.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return receiver;
}
