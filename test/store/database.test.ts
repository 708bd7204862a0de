import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { lockDataFolder, openDatabase } from '../../server/store/database.ts';
import { getPreference, setPreference } from '../../server/store/preferences.ts';
import { scratchFolder } from '../support/scratch.ts';

test('the data folder and the database are private', () => {
  const folder = join(scratchFolder(), 'data');
  openDatabase(folder).close();
  expect([folder, join(folder, 'guardwatch.db')].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});

test('a file that is no database is set aside whole, and a new one is started', () => {
  const folder = scratchFolder();
  const junk = 'not a database '.repeat(500);
  writeFileSync(join(folder, 'guardwatch.db'), junk);
  const complaint = vi.spyOn(console, 'error').mockImplementation(() => {});
  const db = openDatabase(folder);
  setPreference(db, 'works', true);
  expect(getPreference(db, 'works')).toBe(true);
  const aside = join(folder, readdirSync(folder).find((name) => name.includes('damaged')) ?? '');
  expect(readFileSync(aside, 'utf8')).toBe(junk);
  expect(complaint).toHaveBeenCalledWith(expect.stringContaining(aside));
});

test('a database from a newer release is refused and left untouched', () => {
  const folder = scratchFolder();
  const db = openDatabase(folder);
  db.sql('PRAGMA user_version = 999').run();
  db.close();
  const before = readFileSync(join(folder, 'guardwatch.db'));
  expect(() => openDatabase(folder)).toThrow(/newer guardwatch/);
  expect(readdirSync(folder)).toEqual(['guardwatch.db']);
  expect(readFileSync(join(folder, 'guardwatch.db')).equals(before)).toBe(true);
});

test('a file in place of the data folder is named as the cause', () => {
  const file = join(scratchFolder(), 'data');
  writeFileSync(file, '');
  expect(() => openDatabase(file)).toThrow(`The data folder ${file} cannot be used: it is not a folder`);
});

test('the lock has one holder at a time', () => {
  const folder = scratchFolder();
  const unlock = lockDataFolder(folder);
  expect(lockDataFolder(folder)).toBeNull();
  unlock?.();
  expect(lockDataFolder(folder)).not.toBeNull();
});
