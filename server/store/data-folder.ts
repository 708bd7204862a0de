import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import envPaths from 'env-paths';

/** Where guardwatch keeps its state: `GUARDWATCH_DATA_DIR`, or the platform's per-user data folder. */
export function dataFolder(): string {
  return resolve(process.env.GUARDWATCH_DATA_DIR || envPaths('guardwatch', { suffix: '' }).data);
}

export function ensureDataFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}
