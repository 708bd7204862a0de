import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { desktopCommand, notifyDesktop } from '../../server/alerts/senders/desktop.ts';
import { createWorld } from '../support/world.ts';
import { HOSTILE } from './samples.ts';

const message = { title: `--help ${HOSTILE}`, lines: [HOSTILE, 'second line'], urgent: true, footer: '' };

function start(program: string, args: string[]) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'ignore'] });
  onTestFinished(() => void child.kill());
  return async () => String((await once(child.stdout, 'data'))[0]).trim();
}

test('a real notification daemon on a private bus gets the words as text', async () => {
  const world = createWorld({
    'bus.conf': `<busconfig><listen>unix:path=$ROOT/bus</listen><policy context="default">
      <allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>`,
    dunstrc: '[global]\nmarkup = full\nformat = "%b"\n',
  });
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('DISPLAY', `:${await start('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'])()}`);
  const bus = start('dbus-daemon', [`--config-file=${world.path('bus.conf')}`, '--print-address']);
  vi.stubEnv('DBUS_SESSION_BUS_ADDRESS', await bus());
  expect(await notifyDesktop(message)).toMatchObject({ verdict: 'retry' });

  start('dunst', ['-config', world.path('dunstrc')]);
  await expect.poll(() => notifyDesktop(message)).toBeNull();
  const history = () => {
    execFileSync('dunstctl', ['close-all']);
    return JSON.parse(execFileSync('dunstctl', ['history'], { encoding: 'utf8' })).data[0];
  };
  await expect.poll(history).toHaveLength(1);
  const [{ appname, summary, body }] = history();
  expect([appname.data, summary.data]).toEqual(['guardwatch', message.title]);
  expect(body.data).toBe(
    `&lt;!channel&gt; @everyone &lt;@123&gt; "q" 'r' $(x) \\n *b* &amp;amp; &lt;b&gt;x&lt;/b&gt;\nsecond line`,
  );
});

test.each([
  ['session bus', {}, 'no desktop session'],
  ['notify-send', { PATH: '/nowhere' }, 'is not installed'],
])('without a %s it says so and is not retried', async (_, env, problem) => {
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  expect(await notifyDesktop(message)).toEqual({ verdict: 'refused', problem: expect.stringContaining(problem) });
});

test('on macOS the words are arguments, and no part of the script', () => {
  const [program, args] = desktopCommand(message, 'darwin');
  expect([program, ...args.slice(-3)]).toEqual(['osascript', '--', message.title, `${HOSTILE}\nsecond line`]);
  expect(args.slice(0, -3).join(' ')).not.toContain('everyone');
});
