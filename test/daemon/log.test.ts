import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeLog } from '../../server/daemon/log.ts';
import { scratchFolder } from '../support/scratch.ts';

test('the log keeps its latest entries in two files of about a megabyte', () => {
  const folder = scratchFolder();
  for (let entry = 0; entry < 1200; entry++) writeLog(folder, `entry ${entry} ${'word '.repeat(600)}`);
  expect(readdirSync(folder)).toEqual(['guardwatch.log', 'guardwatch.log.1']);
  for (const name of readdirSync(folder)) expect(statSync(join(folder, name)).size).toBeLessThan(1.1e6);
  expect(readFileSync(join(folder, 'guardwatch.log'), 'utf8')).toContain('entry 1199');
});

test('an entry holds no secret, and can neither forge another nor steer a terminal', () => {
  const folder = scratchFolder();
  writeLog(folder, 'Bearer abcdefgh12345678\nforged \u001b[2J');
  expect(readFileSync(join(folder, 'guardwatch.log'), 'utf8')).toMatch(
    /^\S+ Bearer \[redacted\]\n {2}forged \?\[2J\n$/,
  );
});
