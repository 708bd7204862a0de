import { rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { installClaude } from '../../scripts/install-claude.mjs';
import { openScratchDatabase } from '../../server/store/database.ts';
import { factsOnBasis, saveDrillFacts } from '../../server/store/drills.ts';
import { startDaemon } from '../support/daemon.ts';
import { drillWorld, guarded, OLD, script } from './support.ts';

const NEXT = '2.1.999';

test('an update of Claude Code is drilled by itself, once, and what it shows counts', async () => {
  const world = drillWorld(guarded({ onFailure: 'block' }), null);
  // As the native installer does it. This release has lost onFailure, which only a drill can find out.
  function install(version: string) {
    const program = `home/.local/share/claude/versions/${version}`;
    world.write(program, script(`[ "$1" = --version ] && exec echo ${version}\nexec '${installClaude(OLD)}' "$@"`));
    rmSync(world.path('home/.local/bin/claude'), { force: true });
    world.write('home/.local/bin/claude', { link: world.path(program) });
  }
  install('2.1.358');
  const daemon = await startDaemon(world, [], { env: world.env });
  onTestFinished(async () => void (await daemon.stop()));
  const [{ id, state }] = (await daemon.settled()).guards;
  await daemon.post('/api/drills/automatic', { on: true });
  expect([state, (await daemon.get('/api/drills')).lastDrillAt]).toEqual(['protected', null]);

  install(NEXT);
  world.write('home/.claude.json', { json: { numStartups: 2 } });
  const { guards } = await daemon.until(
    ({ guards }) => guards[0].findings.some(({ rule }) => rule === 'drill-fails-open'),
    80_000,
  );
  expect(guards).toMatchObject([{ state: 'at-risk', claudeVersion: NEXT }]);
  expect(await daemon.get(`/api/guards/${id}/drill`)).toMatchObject({ running: false, result: { version: NEXT } });
});

test("a guard's verdicts do not pile up, one for each release", () => {
  const db = openScratchDatabase();
  const versions = Array.from({ length: 40 }, (_, patch) => `2.1.${patch}`);
  for (const [at, version] of versions.entries()) saveDrillFacts(db, 'guard', 'basis', { version, at });
  expect(versions.filter((version) => factsOnBasis(db, 'guard', version, () => 'basis'))).toEqual(versions.slice(-16));
});
