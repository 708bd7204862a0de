import { readdirSync, readFileSync, statSync } from 'node:fs';
import { type IncomingHttpHeaders, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Daemon, startDaemon } from '../support/daemon.ts';
import { guardScript, hookFor, settingsWith } from '../support/guards.ts';
import { createWorld } from '../support/world.ts';

const world = createWorld({
  'project/.claude/settings.json': settingsWith([hookFor('guard.sh')]),
  'project/.claude/hooks/guard.sh': guardScript(),
});
let daemon: Daemon;
let token: string;

/** Unlike `fetch`, this sends any Host header and leaves the path as it is. */
function send(path: string, headers: Record<string, string> = {}, body?: string) {
  const { hostname, port } = new URL(daemon.address);
  const type = body === undefined ? {} : { 'content-type': 'application/json' };
  const options = {
    hostname,
    port,
    path,
    method: body === undefined ? 'GET' : 'POST',
    headers: { ...type, ...headers },
  };
  return new Promise<{ status?: number; headers: IncomingHttpHeaders; body: string }>((resolve, reject) => {
    request({ ...options, agent: false }, async (response) => {
      resolve({ status: response.statusCode, headers: response.headers, body: await text(response) });
    })
      .on('error', reject)
      .end(body);
  });
}

const bearer = (value: string) => ({ authorization: `Bearer ${value}` });
const trade = (link: string) => send('/api/pair', {}, JSON.stringify({ code: new URL(link).hash.slice(1) }));
const pair = async (): Promise<string> => JSON.parse((await trade(await daemon.pairingLink())).body).token;

beforeAll(async () => {
  daemon = await startDaemon(world);
  token = await pair();
});
afterAll(() => daemon.stop());

test.for(['/api/status', '/%61pi/status', '/api/events', '/api/timelines?ids=a', '/api/guards/a', '/api/nothing'])(
  'a stranger is refused at %s',
  async (path) => {
    expect((await send(path)).status).toBe(401);
    expect((await send(path, bearer('guess'))).status).toBe(401);
    expect((await send(path, { cookie: `token=${token}` })).status).toBe(401);
  },
);

test('another host name or origin is refused, even with a token', async () => {
  const { port } = new URL(daemon.address);
  const foreign = [
    { host: `rebound.example:${port}` },
    { host: `localhost:${port}` },
    { host: '127.0.0.1' },
    { origin: 'null' },
    { origin: 'http://127.0.0.1:1' },
    { origin: `http://localhost:${port}` },
  ];
  for (const headers of foreign) expect((await send('/api/status', { ...bearer(token), ...headers })).status).toBe(403);
  expect((await send('/', { host: `rebound.example:${port}` })).status).toBe(403);
  const own = await send('/api/status', { ...bearer(token), origin: daemon.address });
  expect(own.status).toBe(200);
  expect(Object.keys(own.headers).filter((name) => /^access-control|cookie/.test(name))).toEqual([]);
});

test('every view is the page, which cannot be framed; localhost leads to it', async () => {
  const page = await send('/guards/abc');
  expect(page.body).toBe((await send('/')).body);
  expect(page.headers['content-type']).toContain('text/html');
  expect(page.headers['content-security-policy']).toContain("frame-ancestors 'none'");
  expect(page.headers['content-security-policy']).not.toContain('upgrade-insecure-requests');
  expect((await send('/assets/gone.js')).status).toBe(404);
  expect((await send('/../guardwatch.js')).body).not.toContain('createRequire');
  const redirect = await send('/incidents?a=1', { host: `localhost:${new URL(daemon.address).port}` });
  expect(redirect.headers.location).toBe(`${daemon.address}/incidents?a=1`);
});

test('a pairing link works once', async () => {
  const link = await daemon.pairingLink();
  expect((await trade(link)).status).toBe(200);
  expect(await trade(link)).toMatchObject({ status: 401, body: expect.stringContaining('guardwatch open') });
});

test('a browser can neither pair another nor name a project', async () => {
  expect((await send('/api/pairing-code', bearer(token), '{}')).status).toBe(403);
  expect((await send('/api/projects/name', bearer(token), JSON.stringify({ folders: [world.root] }))).status).toBe(403);
});

test('bad requests get a message that names the cause', async () => {
  const answers = await Promise.all([
    send('/api/projects/ignore', bearer(token), '{"folder": 1}'),
    send('/api/projects/ignore', bearer(token), '{'),
    send('/api/projects/ignore', { ...bearer(token), 'content-type': 'text/plain' }, '{}'),
    send('/api/projects/ignore', bearer(token), '{"folder": "/nowhere", "ignored": true}'),
    send(`/api/timelines?ids=${'a,'.repeat(201)}`, bearer(token)),
    send('/api/timelines?ids=a&from=yesterday', bearer(token)),
  ]);
  expect(answers.map(({ status, body }) => `${status} ${JSON.parse(body).message}`)).toEqual(
    [/^400 .*folder/, /^400 .*JSON/, /^415 /, /^404 .*project/, /^400 .*at most 200/, /^400 .*from/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );
});

test('the event stream tells of a change, and ends when its browser is revoked', async () => {
  await daemon.settled();
  const own = await pair();
  const response = await fetch(`${daemon.address}/api/events`, { headers: bearer(own) });
  const chunks: Uint8Array[] = [];
  const received = () => Buffer.concat(chunks).toString();
  const sink = new WritableStream({ write: (chunk) => void chunks.push(chunk) });
  const ended = response.body?.pipeTo(sink);
  await expect.poll(received).toContain('data: status\n\n');
  world.write('project/.claude/hooks/guard.sh', { ...guardScript(), executable: false });
  await expect.poll(received).toContain('data: incidents\n\n');

  const browsers = JSON.parse((await send('/api/browsers', bearer(own))).body);
  await daemon.post('/api/browsers/revoke', { id: browsers.find(({ current }) => current).id });
  await ended;
  expect((await send('/api/status', bearer(own))).status).toBe(401);
});

test('a token outlives a restart, though no file holds it, and all files are private', async () => {
  await daemon.stop();
  daemon = await startDaemon(world);
  expect((await send('/api/status', bearer(token))).status).toBe(200);
  for (const file of readdirSync(world.dataFolder).map((name) => join(world.dataFolder, name))) {
    expect([file, readFileSync(file).includes(token), statSync(file).mode & 0o077]).toEqual([file, false, 0]);
  }
});
