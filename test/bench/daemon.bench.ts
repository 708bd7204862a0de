// One project with three guards.
import { closeBrowser, openDashboard } from '../support/browser.ts';
import { guardScript, threeGuards } from '../support/guards.ts';
import { createWorld } from '../support/world.ts';
import { breakagesOf, cpuPercent, memoryMb, repeatedly, timedStart, timeToPage } from './daemon-gauges.ts';
import { type Figure, percentile } from './measure.ts';

const ROUNDS = 10;
const SCRIPT = 'project/.claude/hooks/force-push.sh';

export async function* measure(): AsyncGenerator<Figure> {
  const world = createWorld(threeGuards());
  const starts: number[] = [];
  while (starts.length < ROUNDS) {
    const { daemon, ms } = await timedStart(world);
    starts.push(ms);
    await daemon.settled();
    await daemon.stop();
  }
  yield { name: 'start to first answer, median', value: percentile(starts, 50), unit: 'ms', atMost: 500 };

  const { daemon } = await timedStart(world);
  try {
    const page = await openDashboard(daemon);
    for (const [name, breakIt] of Object.entries(breakagesOf(world, 'project', 'force-push.sh'))) {
      const times: number[] = [];
      while (times.length < 2 * ROUNDS) times.push(await timeToPage(page, breakIt));
      yield { name: `break to changed page, p95: ${name}`, value: percentile(times, 95), unit: 'ms', atMost: 250 };
    }

    const probed: number[] = [];
    while (probed.length < ROUNDS) {
      await daemon.settled();
      const { text } = guardScript();
      const crashes = `${text.replace('\n', '\nexit 1\n')}# Never seen before: ${probed.length}\n`;
      const breakIt = () => {
        world.write(SCRIPT, { text: crashes, executable: true });
        return () => world.write(SCRIPT, guardScript());
      };
      probed.push(await timeToPage(page, breakIt));
    }
    yield {
      name: 'break to changed page, p95: takes a probe',
      value: percentile(probed, 95),
      unit: 'ms',
      atMost: 2000,
    };
    await closeBrowser();

    for (const args of [['status', '--line'], ['status'], ['open', '--no-open']]) {
      const value = percentile(await repeatedly(2 * ROUNDS, () => world.run(args)), 50);
      yield {
        name: `guardwatch ${args.join(' ')}, median`,
        value,
        unit: 'ms',
        atMost: args[1] === '--line' ? 100 : undefined,
      };
    }
    yield { name: 'idle', value: await cpuPercent(daemon, 30), unit: '% CPU', atMost: 0.5 };
    const note = `peak ${Math.round(memoryMb(daemon, 'VmHWM'))} MB`;
    yield { name: 'memory after all that', value: memoryMb(daemon), unit: 'MB', atMost: 100, note };
  } finally {
    await closeBrowser();
    await daemon.stop();
  }
}
