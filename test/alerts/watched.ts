import { renameSync } from 'node:fs';
import { startDaemon } from '../support/daemon.ts';
import { threeGuards } from '../support/guards.ts';
import { startReceiver } from '../support/receiver.ts';
import { createWorld, type FileSpec } from '../support/world.ts';

/** A guard that starts no other program, so that probing it is quick. */
export function quickGuard(phrase = 'push --force') {
  const text = `#!/bin/sh\nread -r call\ncase $call in *"${phrase}"*) echo "Not allowed." >&2; exit 2 ;; esac\nexit 0\n`;
  return { text, executable: true };
}

export function threeQuickGuards(options = {}) {
  return {
    ...threeGuards(options),
    'project/.claude/hooks/force-push.sh': quickGuard('push --force'),
    'project/.claude/hooks/rm-rf.sh': quickGuard('rm -rf'),
    'project/.claude/hooks/publish.sh': quickGuard('npm publish'),
  };
}

interface Options {
  files?: Record<string, FileSpec>;
  /** Channels to add before the start. Each posts to `/KIND/` on the receiver. */
  channels?: string[];
  env?: Record<string, string>;
}

/** A daemon that has settled on a project, and a receiver for its alerts. `cleanUp` is given what ends both. */
export async function watched(cleanUp: (end: () => Promise<void>) => void, options: Options = {}) {
  const { files = threeQuickGuards(), channels = [] } = options;
  const world = createWorld(files);
  const env = Object.fromEntries(Object.entries(options.env ?? {}).map(([name, text]) => [name, world.expand(text)]));
  const receiver = await startReceiver();
  const addChannel = (kind: string) => world.run(['alerts', 'add', kind, `${receiver.url}/${kind}/secret-topic`]);
  for (const kind of channels) await addChannel(kind);
  const start = (extra: string[] = []) =>
    startDaemon(world, ['--project', world.project, ...extra], {
      env,
    });
  const scene = {
    world,
    receiver,
    addChannel,
    daemon: await start(),
    async restart(signal: NodeJS.Signals, meanwhile: () => void, extra?: string[]) {
      await scene.daemon.kill(signal);
      meanwhile();
      scene.daemon = await start(extra);
    },
    move: (from: string, to: string) => renameSync(world.path('project', from), world.path('project', to)),
    open: async () => (await scene.daemon.status()).incidents.filter((incident) => incident.open),
    detail: (id: string) => scene.daemon.get(`/api/incidents/${id}`),
    webhookTypes: () => receiver.taken('/webhook').map(({ type }) => type),
  };
  cleanUp(async () => {
    await scene.daemon.stop();
    receiver.close();
  });
  await scene.daemon.settled();
  return scene;
}
