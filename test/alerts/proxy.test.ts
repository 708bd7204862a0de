import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { type AddressInfo, connect, type Server } from 'node:net';
import { pipeline } from 'node:stream';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { post } from '../../server/alerts/senders/post.ts';
import { startReceiver } from '../support/receiver.ts';
import { createWorld } from '../support/world.ts';

async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterAll(() => void server.close());
  return (server.address() as AddressInfo).port;
}

const world = createWorld();
const [key, cert] = [world.path('key.pem'), world.path('cert.pem')];
const certify = 'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=test -addext';
execFileSync('openssl', [...certify.split(' '), 'subjectAltName=IP:127.0.0.1', '-keyout', key, '-out', cert], {
  stdio: 'ignore',
});
const servicePort = await listen(
  createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_, response) => response.end()),
);
const service = `127.0.0.1:${servicePort}`;

let tunnels: string[] = [];
const proxyPort = await listen(
  createServer().on('connect', ({ url, headers }, client) => {
    tunnels.push(url);
    const login = atob(headers['proxy-authorization']?.slice('Basic '.length) ?? '');
    if (login === 'silent:x') return client.on('error', () => {});
    if (login !== 'me:secret') return client.end('HTTP/1.1 407 Who is there\r\n\r\n');
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(client, connect(servicePort, '127.0.0.1'), client, () => {});
  }),
);
const proxy = (login = 'me:secret') => `http://${login}@127.0.0.1:${proxyPort}`;

beforeEach(() => {
  tunnels = [];
});

function postWith(env: Record<string, string>, url = `https://${service}/`, stop?: AbortSignal) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  return post({ url: new URL(url), body: '{}', gone: [], refused: [] }, stop);
}

test('an alert arrives through the proxy', async () => {
  await world.run(['alerts', 'add', 'slack', `https://${service}/secret`]);
  const env = { HTTPS_PROXY: proxy(), NODE_EXTRA_CA_CERTS: cert };
  expect(await world.run(['alerts', 'test', 'slack'], { env })).toMatchObject({ code: 0, stderr: '' });
  expect(tunnels).toEqual([service]);
});

test.each([
  ['HTTP_PROXY alone is used too', { http_proxy: proxy() }, [service]],
  ['NO_PROXY is heeded', { HTTPS_PROXY: proxy(), NO_PROXY: 'localhost, 127.0.0.1' }, []],
])('%s, and the certificate is still checked', async (_, env, expected) => {
  expect((await postWith(env))?.problem).toContain('SELF_SIGNED');
  expect(tunnels).toEqual(expected);
});

test('a plain address on this machine never goes to the proxy', async ({ onTestFinished }) => {
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  expect([await postWith({ HTTP_PROXY: proxy() }, receiver.url), tunnels]).toEqual([null, []]);
});

test.each([
  [proxy('me:wrong'), 'The proxy answered 407 and did not pass the alert on.'],
  [`127.0.0.1:${proxyPort}`, 'HTTPS_PROXY or HTTP_PROXY is not an address such as http://proxy:8080.'],
  [`localhost:${proxyPort}`, 'HTTPS_PROXY or HTTP_PROXY is not an address such as http://proxy:8080.'],
])('trouble with the proxy is named and retried (%#)', async (address, problem) => {
  expect(await postWith({ HTTPS_PROXY: address })).toEqual({ verdict: 'retry', problem });
});

test('a proxy that never answers does not hold up a stop', async () => {
  const stopping = new AbortController();
  const attempt = postWith({ HTTPS_PROXY: proxy('silent:x') }, undefined, stopping.signal);
  await expect.poll(() => tunnels).toHaveLength(1);
  stopping.abort();
  expect(await attempt).toMatchObject({ verdict: 'retry' });
});
