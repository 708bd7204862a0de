// Installs and builds only when needed. Runs before any dependency exists, so it uses Node alone.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const INSTALLED_FOR = 'node_modules/.installed-for-node';
const nodeMajor = process.versions.node.split('.')[0];

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const newestIn = (folder) =>
  Math.max(...readdirSync(folder, { recursive: true }).map((name) => modified(join(folder, name))));

function npm(...args) {
  const { status } = spawnSync('npm', args, { stdio: 'inherit', shell: process.platform === 'win32' });
  if (status !== 0) process.exit(2);
}

// SQLite's native module differs between Node majors.
const otherNode = existsSync(INSTALLED_FOR) && readFileSync(INSTALLED_FOR, 'utf8') !== nodeMajor;
if (otherNode || modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  // Only Node 20's SQLite needs an install script, and it would be built in vain on any other.
  const compiles = Number(nodeMajor) < 22;
  console.log(
    `Installing dependencies.${compiles ? ' On Node 20 this compiles SQLite, which takes a minute or two.' : ''}`,
  );
  npm('ci', '--include=dev', '--no-audit', '--no-fund', ...(compiles ? [] : ['--ignore-scripts']));
}
writeFileSync(INSTALLED_FOR, nodeMajor);

const built = Math.min(modified('dist/guardwatch.js'), modified('dist/web/index.html'));
if (built < Math.max(...['server', 'shared', 'web', 'scripts'].map(newestIn))) npm('run', '--silent', 'build');
