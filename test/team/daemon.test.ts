import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { expect, onTestFinished, test } from 'vitest';
import { startDaemon } from '../support/daemon.ts';
import { createWorld } from '../support/world.ts';
import { oneGuard, SCRIPT } from './support.ts';

/** Compiled from the official `.proto` files. */
const { opentelemetry } = createRequire(import.meta.url)('otlp-schema/build/src/generated/root.js');
const { ExportMetricsServiceRequest } = opentelemetry.proto.collector.metrics.v1;

test('a running daemon takes up sharing, reports a change, and outlasts a folder that goes away', async () => {
  const world = createWorld(oneGuard({}));
  const daemon = await startDaemon(world);
  onTestFinished(daemon.stop);
  const [folder, away] = [world.path('team'), world.path('away')];
  const { sharing } = (await world.run(['share', folder, '--name', 'laptop-1', '--json'])).json();
  const shared = () => JSON.parse(readFileSync(sharing.file, 'utf8'));
  expect(shared().projects[0].guards).toMatchObject([{ state: 'at-risk' }]);

  await expect(daemon.post('/api/team/share', { folder: 'team' })).rejects.toThrow('Give the full path');
  await expect(daemon.get('/api/team?days=1.5')).rejects.toThrow('400');

  renameSync(folder, away);
  chmodSync(world.path(SCRIPT), 0o644);
  await daemon.until(({ warnings }) => warnings.some((warning) => warning.includes(`team folder ${folder}`)));
  expect(await daemon.get('/api/team')).toEqual({ review: null, problem: expect.stringContaining('does not exist') });
  expect(existsSync(folder)).toBe(false);

  renameSync(away, folder);
  await expect.poll(shared).toMatchObject({
    projects: [
      {
        guards: [
          { state: 'unguarded', spans: expect.arrayContaining([expect.objectContaining({ state: 'unguarded' })]) },
        ],
      },
    ],
    incidents: [{ kind: 'guard-broken', resolvedAt: null }],
    unguarded: [[expect.any(Number), expect.any(Number)]],
  });
  await daemon.until(({ warnings }) => warnings.length === 0);

  await world.run(['share', '--stop']);
  expect(readdirSync(folder)).toEqual([]);
  expect((await daemon.get('/api/team')).review).toMatchObject({ folder: null, machines: [{ name: 'laptop-1' }] });
  chmodSync(world.path(SCRIPT), 0o755);
  await daemon.until(({ guards }) => guards[0].state === 'at-risk');
  expect((await daemon.get('/api/team')).review.machines).toMatchObject([{ status: 'at-risk' }]);
});

test('metrics are pushed only once turned on, and decode with the official schema', async () => {
  const pushes = [];
  let status = 200;
  const collector = createServer(async (request, response) => {
    const decoded = ExportMetricsServiceRequest.decode(Buffer.concat(await request.toArray()));
    pushes.push({ url: request.url, key: request.headers['x-key'], ...decoded.toJSON().resourceMetrics[0] });
    response.writeHead(status).end();
  });
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void collector.close());
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${collector.address().port}`,
    OTEL_EXPORTER_OTLP_HEADERS: 'x-key=k1',
    OTEL_RESOURCE_ATTRIBUTES: 'team=billing',
  };
  const world = createWorld(oneGuard({}));
  const daemon = await startDaemon(world, [], { env });
  onTestFinished(daemon.stop);
  await daemon.settled();
  expect(pushes).toEqual([]);

  const labels = ({ attributes }) => Object.fromEntries(attributes.map(({ key, value }) => [key, value.stringValue]));
  const points = (name) =>
    pushes
      .at(-1)
      ?.scopeMetrics[0].metrics.find((metric) => metric.name === name)
      .gauge.dataPoints.map((point) => ({ ...labels(point), value: point.asDouble }));
  await world.run(['share', '--otlp']);
  await expect.poll(() => points('guardwatch.guard.state')).toMatchObject([{ project: 'project', value: 3 }]);
  expect(pushes[0]).toMatchObject({ url: '/v1/metrics', key: 'k1' });
  expect(labels(pushes[0].resource)).toMatchObject({ 'service.name': 'guardwatch', team: 'billing' });

  status = 401;
  chmodSync(world.path(SCRIPT), 0o644);
  await expect.poll(() => points('guardwatch.guard.state')).toMatchObject([{ value: 0 }]);
  expect(points('guardwatch.guards').filter(({ value }) => value > 0)).toMatchObject([
    { state: 'unguarded', value: 1 },
  ]);
  await daemon.until(({ warnings }) => warnings.some((warning) => warning.includes('Unauthorized')));
  await daemon.post('/api/team/metrics', { on: false });
  await daemon.until(({ warnings }) => warnings.length === 0);
});
