// Fetches Claude Code binaries for the tests, apart from the package's dependencies: each is about 250 MB.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

export const TESTED_VERSIONS = ['2.1.287', '2.1.358'];

/** Installs an npm package under .test-tools/, unless it is there, and returns its folder. */
export function installTool(name, version) {
  const prefix = join(import.meta.dirname, '..', '.test-tools', `${name.split('/').at(-1)}-${version}`);
  if (!existsSync(join(prefix, 'node_modules', '.package-lock.json'))) {
    const flags = ['--prefix', prefix, '--ignore-scripts', '--no-save', '--no-audit', '--no-fund'];
    execFileSync('npm', ['install', ...flags, `${name}@${version}`], { stdio: 'inherit' });
  }
  return join(prefix, 'node_modules', name);
}

/** The path of that version's binary. */
export function installClaude(version) {
  return join(installTool(`@anthropic-ai/claude-code-${process.platform}-${process.arch}`, version), 'claude');
}
