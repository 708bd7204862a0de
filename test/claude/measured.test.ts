// The files in measured/ hold what the real binaries did.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { whyNotMatched } from '../../server/claude/select.ts';
import { settingsMistake } from '../../server/claude/settings-schema.ts';
import { guardSettings, load, PROJECT_FILE } from './support.ts';

function rowsOf(name: string, expand = (text: string) => text) {
  const text = readFileSync(join(import.meta.dirname, 'measured', `${name}.jsonl`), 'utf8');
  return expand(text)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

// Each row is some settings, and the patch versions that dropped a file for them.
test.for([287, 295, 358])('2.1.%i drops a file for exactly the settings that were measured', (patch) => {
  const wrong = rowsOf('settings').filter(
    ([settings, droppedBy]) => Boolean(settingsMistake(settings, `2.1.${patch}`)) !== droppedBy.includes(patch),
  );
  expect(wrong.map((row) => JSON.stringify(row))).toEqual([]);
});

// The first row is the rules. Each other is a call and, by version, an x for each rule whose hook ran.
test.for(['if-commands', 'if-expansions', 'if-paths', 'if-tools'])('%s match as they were measured to', (name) => {
  const { world, setup } = load({ [PROJECT_FILE]: { json: guardSettings() } });
  const [rules, ...rows] = rowsOf(name, world.expand);
  const wrong = rows.flatMap(([call, byVersion]) =>
    Object.entries<string>(byVersion).flatMap(([version, marks]) => {
      const runs = (condition: string) =>
        !whyNotMatched({ ...setup.hooks[0], matcher: null, condition }, call, { ...setup.launch, version });
      const missed = rules.filter((rule: string, index: number) => runs(rule) !== (marks[index] === 'x'));
      return missed.length ? [`${version} ${JSON.stringify(call.input).slice(0, 80)}: ${missed.slice(0, 5)}`] : [];
    }),
  );
  expect(wrong).toEqual([]);
});
