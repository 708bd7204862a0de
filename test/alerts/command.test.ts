import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test } from 'vitest';
import { startReceiver } from '../support/receiver.ts';
import { createWorld } from '../support/world.ts';

test('channels are added, tested, listed and removed with no daemon, and no address is ever printed', async () => {
  const world = createWorld();
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  const url = `${receiver.url}/very-secret`;
  async function alerts(args: string[], input?: string) {
    const result = await world.run(['alerts', ...args], { input });
    expect(result.stdout + result.stderr).not.toContain('very-secret');
    return result;
  }

  const { id, secret } = (await alerts(['add', 'webhook', '-', '--json'], `${url}\r\n`)).json();
  expect((await alerts(['add', 'Webhook', url, '--json'])).json()).toMatchObject({ id, secret: null });
  expect((await alerts(['test'])).code).toBe(0);
  const [{ raw, headers }] = receiver.requests;
  expect(new Webhook(secret).verify(raw, headers)).toMatchObject({ type: 'incident.opened', data: { test: true } });

  receiver.answer = { status: 500 };
  expect((await alerts(['test', id])).code).toBe(1);
  expect((await alerts(['list', '--json'])).json().channels).toMatchObject([
    { kind: 'desktop', status: 'unavailable' },
    { id, status: 'failing', problem: 'It answered 500.' },
  ]);

  expect((await alerts(['add', url])).code).toBe(2);
  expect((await alerts(['remove', url])).code).toBe(0);
  expect((await alerts(['remove', url])).code).toBe(2);
  await alerts(['remove', 'desktop']);
  expect((await alerts(['list', '--json'])).json().channels).toMatchObject([{ kind: 'desktop', status: 'off' }]);
});
