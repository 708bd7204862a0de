import assert from 'node:assert/strict';
import { chmodSync, existsSync, renameSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { openDatabase } from '../../server/store/database.ts';
import { readSpans } from '../../server/store/history.ts';
import type { Span, Timeline } from '../../shared/status.ts';
import { startDaemon } from '../support/daemon.ts';
import { guardScript } from '../support/guards.ts';
import type { World } from '../support/world.ts';

/** A seeded source of numbers in [0, 1). */
export function seededRandom(seed: number) {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Breaks or mends something in a project made by `guardedProject('project')`. */
export function churn(world: World, random: () => number) {
  const [hooks, moved] = ['hooks', 'moved'].map((name) => world.path('project/.claude', name));
  const choice = random();
  if (existsSync(moved)) renameSync(moved, hooks);
  else if (choice < 0.4) renameSync(hooks, moved);
  else if (choice < 0.8) chmodSync(`${hooks}/guard.sh`, choice < 0.6 ? 0o644 : 0o755);
  else world.write('project/.claude/hooks/guard.sh', guardScript(choice < 0.9 ? 'rm -rf' : 'push --force'));
}

/** Starts a daemon, churns, and kills it. Throws unless the database is whole and holds all that was shown. */
export async function crashUnderChurn(world: World, random: () => number) {
  const startedAt = Date.now();
  const daemon = await startDaemon(world);
  let shown: Record<string, Timeline> = {};
  try {
    for (let changes = 2 + random() * 8; changes > 0; changes--) {
      const status = await daemon.status();
      shown = await daemon.get(`/api/timelines?from=${startedAt}&ids=${status.guards.map(({ id }) => id)}`);
      churn(world, random);
      await sleep(random() * 90);
    }
  } finally {
    await daemon.kill('SIGKILL');
  }
  const db = openDatabase(world.dataFolder);
  assert.equal(db.sql('PRAGMA integrity_check').pluck().get(), 'ok');
  for (const [id, { spans }] of Object.entries(shown)) {
    const stored = readSpans(db, id, 0, Infinity);
    assert.deepEqual(
      stored.filter((span, index) => span.from < (stored[index - 1]?.to ?? 0)),
      [],
    );
    const isKept = ({ from, to, state }: Span) =>
      stored.some((span) => span.from <= from && span.to >= to && span.state === state);
    assert.deepEqual(
      spans.filter((span) => !isKept(span)),
      [],
    );
  }
  db.close();
}
