// Installs what the tests need beyond npm's dependencies: system programs, and the real Claude Code.
import { spawnSync } from 'node:child_process';
import { installClaude, TESTED_VERSIONS } from './install-claude.mjs';

/** Program, then its package for apt, dnf and pacman. */
const PROGRAMS = [
  ['bwrap', 'bubblewrap', 'bubblewrap', 'bubblewrap'],
  ['chromium|chromium-browser|google-chrome', 'chromium', 'chromium', 'chromium'],
  ['jq', 'jq', 'jq', 'jq'],
  ['python3', 'python3', 'python3', 'python'],
  ['git', 'git', 'git', 'git'],
  ['openssl', 'openssl', 'openssl', 'openssl'],
  ['notify-send', 'libnotify-bin', 'libnotify', 'libnotify'],
  ['dbus-run-session', 'dbus', 'dbus-daemon', 'dbus'],
  ['dunst', 'dunst', 'dunst', 'dunst'],
  ['Xvfb', 'xvfb', 'xorg-x11-server-Xvfb', 'xorg-server-xvfb'],
  ['systemd-analyze', 'systemd', 'systemd', 'systemd'],
];
const INSTALLERS = [
  ['apt-get', 'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq'],
  ['dnf', 'dnf install -y'],
  ['pacman', 'pacman -S --noconfirm'],
];

const exists = (names) => names.split('|').some((name) => spawnSync('sh', ['-c', `command -v ${name}`]).status === 0);

function fail(message) {
  console.error(message);
  process.exit(2);
}

function installPrograms(missing) {
  const index = INSTALLERS.findIndex(([manager]) => exists(manager));
  const packages = missing.map((row) => row[Math.max(index, 0) + 1]).join(' ');
  if (index < 0) fail(`The tests need Linux and these programs: ${packages}`);
  const isRoot = process.getuid() === 0;
  const command = `${isRoot ? '' : 'sudo '}sh -c '${INSTALLERS[index][1]} ${packages}'`;
  if (!isRoot && !process.env.CI)
    fail(`The tests need more programs. Run this, then npm test again:\n\n  ${command}\n`);
  if (spawnSync(command, { shell: true, stdio: 'inherit' }).status !== 0) fail(`This failed: ${command}`);
}

const missing = PROGRAMS.filter(([names]) => !exists(names));
if (missing.length > 0) installPrograms(missing);
for (const version of TESTED_VERSIONS) installClaude(version);
