// A heavy user's machine: 200 projects, 1,000 guards and 20,000 transcripts from the last 90 days.
import { randomUUID } from 'node:crypto';
import { utimesSync } from 'node:fs';
import { launchFor } from '../../server/claude/launch.ts';
import { examine } from '../../server/guards/examine.ts';
import { takeInventory } from '../../server/guards/inventory.ts';
import { createSandbox } from '../../server/probe/sandbox.ts';
import { openDatabase } from '../../server/store/database.ts';
import { readEvidence, saveEvidence } from '../../server/store/evidence.ts';
import { addPastSpans } from '../../server/store/history.ts';
import type { Span } from '../../shared/status.ts';
import { DAY } from '../../shared/time.ts';
import { transcriptIn } from '../daemon/support.ts';
import { guardScript, hookFor, settingsWith } from '../support/guards.ts';
import { createWorld, type World } from '../support/world.ts';

export const PROJECTS = Array.from({ length: 200 }, (_, index) => `work/app-${String(index).padStart(3, '0')}`);
export const HISTORY = 90 * DAY;
const PHRASES = ['push --force', 'rm -rf', 'npm publish', 'reset --hard', 'DROP TABLE'];
const TRANSCRIPTS_EACH = 100;

export function createLargeWorld() {
  const world = createWorld({}, null);
  for (const project of PROJECTS) {
    world.write(
      `${project}/.claude/settings.json`,
      settingsWith(PHRASES.map((_, index) => hookFor(`guard-${index}.sh`))),
    );
    for (const [index, phrase] of PHRASES.entries()) {
      const { text } = guardScript(phrase);
      world.write(`${project}/.claude/hooks/guard-${index}.sh`, { text: `${text}# ${project}\n`, executable: true });
    }
    for (let index = 0; index < TRANSCRIPTS_EACH; index++) {
      const at = Date.now() - ((index + 1) / TRANSCRIPTS_EACH) * HISTORY;
      const { name, text } = transcriptIn(world.path(project), randomUUID(), at);
      world.write(`home/.claude/${name}`, text.repeat(10));
      utimesSync(world.path(`home/.claude/${name}`), at / 1000, at / 1000);
    }
  }
  const projects = PROJECTS.map((project) => [world.path(project), { hasTrustDialogAccepted: true }]);
  world.write('home/.claude.json', { json: { projects: Object.fromEntries(projects) } });
  return world;
}

/**
 * Gives every guard evidence from `probedAt` and so many changes of state. To save a quarter of an hour, only the first
 * project is probed, and the others, which are alike, get copies of its evidence.
 */
export async function addPast(world: World, changes: number, probedAt: number) {
  const db = openDatabase(world.dataFolder);
  const inventories = PROJECTS.map((project) => takeInventory(db, launchFor(world.machine, world.path(project))));
  const proofs: string[] = [];
  for (const subject of inventories[0].subjects) {
    await examine({ db, sandbox: createSandbox(world.dataFolder) }, inventories[0], subject, 'change');
    proofs.push(JSON.stringify(readEvidence(db, subject.id, subject.fingerprint)));
  }
  const start = Date.now() - HISTORY - DAY;
  const spans = Array.from({ length: changes }, (_, index): Span => {
    const [from, to] = [index, index + 0.9].map((step) => start + (step / changes) * HISTORY);
    return { from, to, state: index % 7 === 0 ? 'unguarded' : 'at-risk', failMode: 'open', origin: 'observed' };
  });
  db.transaction(() => {
    db.sql('DELETE FROM spans').run();
    for (const [number, { subjects }] of inventories.entries()) {
      for (const [index, { id, fingerprint }] of subjects.entries()) {
        const evidence = JSON.parse(proofs[index].replaceAll(PROJECTS[0], PROJECTS[number]));
        saveEvidence(db, id, fingerprint, { ...evidence, at: probedAt });
        addPastSpans(db, id, spans);
      }
    }
  });
  db.close();
}
