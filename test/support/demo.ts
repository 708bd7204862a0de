import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { vi } from 'vitest';
import type { World } from './world.ts';

/** Runs the built `guardwatch demo` from a world, which stands for the user's own machine. */
export async function startDemo(world: World) {
  const child = world.start(['demo', '--no-open']);
  const closed = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  await vi
    .waitUntil(() => /\/#\S+\s/.test(output), 30_000)
    .catch(() => {
      child.kill('SIGKILL');
      throw new Error(`guardwatch demo printed no link: ${output}`);
    });
  const dataFolder = /GUARDWATCH_DATA_DIR=(\S+)/.exec(output)[1];
  return {
    home: join(dirname(dataFolder), 'home'),
    async pairingLink() {
      const { stdout } = await world.run(['open', '--no-open'], { env: { GUARDWATCH_DATA_DIR: dataFolder } });
      return /http:\S+#\S+/.exec(stdout)[0];
    },
    async stop() {
      child.kill('SIGINT');
      return (await closed)[0];
    },
  };
}
