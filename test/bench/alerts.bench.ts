import { setTimeout as sleep } from 'node:timers/promises';
import { watched } from '../alerts/watched.ts';
import { threeGuards } from '../support/guards.ts';
import { type Figure, timed } from './measure.ts';

const ROUNDS = 5;

async function round() {
  let end = async () => {};
  const scene = await watched((given) => (end = given), { files: threeGuards(), channels: ['webhook'] });
  const { receiver, move } = scene;
  const untilHeard = (total: number, act: () => unknown) =>
    timed(async () => {
      await act();
      for (const deadline = Date.now() + 30_000; receiver.taken().length < total && Date.now() < deadline; )
        await sleep(5);
    });
  try {
    move('.claude/hooks', 'tools');
    await sleep(200);
    move('tools', '.claude/hooks');
    await sleep(2500);
    const afterBlink = receiver.requests.length;
    const opened = await untilHeard(afterBlink + 1, () => move('.claude/hooks', 'tools'));
    const resolved = await untilHeard(afterBlink + 2, () => move('tools', '.claude/hooks'));

    receiver.answer = { status: 503 };
    move('.claude/hooks', 'tools');
    await sleep(3000);
    await scene.daemon.kill('SIGKILL');
    receiver.answer = { status: 200 };
    const restarted = await untilHeard(afterBlink + 3, () => scene.restart('SIGKILL', () => {}));
    await sleep(2000);
    return { afterBlink, opened, resolved, restarted, extra: Math.abs(receiver.taken().length - afterBlink - 3) };
  } finally {
    await end();
  }
}

export async function* measure(): AsyncGenerator<Figure> {
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await round());
  const worst = (key: string) => ({ value: Math.max(...rounds.map((each) => each[key])), note: `worst of ${ROUNDS}` });
  yield { name: 'Folder renamed to incident.opened received', unit: 'ms', atMost: 2000, ...worst('opened') };
  yield { name: 'Folder moved back to incident.resolved received', unit: 'ms', atMost: 2000, ...worst('resolved') };
  yield { name: 'Restart after 503 and kill -9 to alert received', unit: 'ms', atMost: 3000, ...worst('restarted') };
  yield { name: 'Alerts for a rename undone after 200 ms', unit: 'alerts', atMost: 0, ...worst('afterBlink') };
  yield { name: 'Alerts lost or sent twice', unit: 'alerts', atMost: 0, ...worst('extra') };
}
