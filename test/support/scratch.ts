import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const made: string[] = [];

export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'guardwatch-test-')));
  made.push(folder);
  return folder;
}

export function removeScratchFolders() {
  for (const folder of made.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** The system's programs and this Node, without the neighbours that Node's own folder may hold. */
export function cleanEnvironment(root: string) {
  const home = join(root, 'home');
  const nodeFolder = join(root, 'node-bin');
  mkdirSync(home, { recursive: true });
  mkdirSync(nodeFolder);
  symlinkSync(process.execPath, join(nodeFolder, 'node'));
  return { HOME: home, PATH: `${nodeFolder}:/usr/bin:/bin`, LANG: 'C.UTF-8' };
}
