import { renameSync } from 'node:fs';
import { addChannel } from '../../server/alerts/channels.ts';
import { openDatabase } from '../../server/store/database.ts';
import type { RemoteKind } from '../../shared/alerts.ts';
import { startDaemon } from '../support/daemon.ts';
import { hookFor, settingsWith, threeGuards } from '../support/guards.ts';
import { startReceiver } from '../support/receiver.ts';
import { createWorld, type FileSpec } from '../support/world.ts';

/** Three times as quick to probe as one that starts jq, and `read` would take a large call a byte at a time. */
export function quickGuard(phrase = 'push --force') {
  return { text: `#!/bin/sh\nif grep -q '${phrase}'; then echo "Not allowed." >&2; exit 2; fi\n`, executable: true };
}

export function oneQuickGuard(options = {}) {
  return {
    'project/.claude/settings.json': settingsWith([hookFor('force-push.sh', options)]),
    'project/.claude/hooks/force-push.sh': quickGuard(),
  };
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
  channels?: RemoteKind[];
  env?: Record<string, string>;
}

/** A daemon that has settled on a project, and a receiver for its alerts. `cleanUp` is given what ends both. */
export async function watched(cleanUp: (end: () => Promise<void>) => void, options: Options = {}) {
  const { files = oneQuickGuard(), channels = [] } = options;
  const world = createWorld(files);
  const env = Object.fromEntries(Object.entries(options.env ?? {}).map(([name, text]) => [name, world.expand(text)]));
  const receiver = await startReceiver();
  const addressOf = (kind: string) => `${receiver.url}/${kind}/secret-topic`;
  const db = openDatabase(world.dataFolder);
  for (const kind of channels) addChannel(db, kind, addressOf(kind));
  db.close();
  const start = (extra: string[] = []) =>
    startDaemon(world, ['--project', world.project, ...extra], {
      env,
    });
  const scene = {
    world,
    receiver,
    addChannel: (kind: string) => world.run(['alerts', 'add', kind, addressOf(kind)]),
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
