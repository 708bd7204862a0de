import { cpSync, existsSync, mkdirSync, readdirSync, readlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { realPathOf, statOf } from '../claude/disk.ts';
import { readRegularFile } from '../claude/files.ts';
import { stateFile } from '../claude/machine.ts';
import { MAX_STATE_BYTES } from '../claude/state-file.ts';
import type { Machine, Setup } from '../claude/types.ts';
import { isObject, parseJson } from '../claude/values.ts';
import { isWithin } from '../probe/paths.ts';
import { MAX_SETTINGS_BYTES } from '../store/drill-basis.ts';
import type { DrilledEvent } from './agent/protocol.ts';
import { managedFileNames } from './policy.ts';
import type { Scratch } from './scratch.ts';
import { silenceFrontmatter, silenceJson } from './silence.ts';

/** Where Claude Code looks on Linux. Nothing moves it, so a stand-in folder is mounted there. */
const MANAGED_DIR = '/etc/claude-code';

/** What the state file knows of the user's account and servers. */
const PRIVATE_STATE = ['primaryApiKey', 'oauthAccount', 'customApiKeyResponses', 'mcpServers', 'env'];

/** bubblewrap mounts that show the real configuration at its real paths, less credentials and other events' hooks. */
export function configurationMounts(setup: Setup, event: DrilledEvent, scratch: Scratch): string[] {
  const { machine } = setup.launch;
  const replacements = [...silencedFiles(setup, event), ...withoutAccount(machine)];
  return [
    ...replacements.flatMap(([file, bytes]) => ['--ro-bind', scratch.write(bytes), realPathOf(file)]),
    ...managedMounts(machine, event, scratch),
  ];
}

function silencedFiles({ hooks, consulted, launch }: Setup, event: DrilledEvent): [string, Buffer][] {
  const active = hooks.filter(({ dormant }) => !dormant).map(({ source }) => source.file);
  const files = [...active, ...consulted.filter((file) => file.endsWith('.json'))].filter(
    (file) => file !== stateFile(launch.machine) && !isWithin(file, MANAGED_DIR),
  );
  return [...new Set(files)].flatMap((file) => {
    const { bytes } = readRegularFile(file, MAX_SETTINGS_BYTES);
    const silenced = bytes && (file.endsWith('.md') ? silenceFrontmatter : silenceJson)(bytes, event);
    return bytes && silenced && !silenced.equals(bytes) ? [[file, silenced]] : [];
  });
}

function withoutAccount(machine: Machine): [string, Buffer][] {
  const replacements: [string, Buffer][] = [];
  const credentials = join(machine.configDir, '.credentials.json');
  if (statOf(credentials)?.isFile()) replacements.push([credentials, Buffer.from('{}')]);
  const state = parseJson(new TextDecoder().decode(readRegularFile(stateFile(machine), MAX_STATE_BYTES).bytes));
  if (isObject(state) && PRIVATE_STATE.some((key) => key in state)) {
    const kept = Object.entries(state).filter(([key]) => !PRIVATE_STATE.includes(key));
    replacements.push([stateFile(machine), Buffer.from(JSON.stringify(Object.fromEntries(kept)))]);
  }
  return replacements;
}

/** A writable copy, so that a managed guard's script can be taken away like any other. */
function managedMounts(machine: Machine, event: DrilledEvent, scratch: Scratch): string[] {
  const policies = managedFileNames(machine).flatMap((name) => {
    const { bytes } = readRegularFile(join(machine.managedDir, name), MAX_SETTINGS_BYTES);
    return bytes ? [{ name, bytes }] : [];
  });
  if (policies.length === 0 && !existsSync(MANAGED_DIR)) return [];
  const copy = scratch.newPath();
  mkdirSync(copy);
  if (machine.managedDir === MANAGED_DIR) copyManagedScripts(machine, copy);
  for (const { name, bytes } of policies) scratch.write(silenceJson(bytes, event), join(copy, name));
  return [...(existsSync(MANAGED_DIR) ? [] : roomInEtc()), '--bind', copy, realPathOf(MANAGED_DIR)];
}

/** All but the policy files. `managed-mcp.json` would start servers, and forbids the flag that keeps them off. */
function copyManagedScripts(machine: Machine, copy: string): void {
  const policies = ['managed-settings.json', 'managed-mcp.json', ...managedFileNames(machine)];
  const source = realPathOf(machine.managedDir);
  const filter = (path: string): boolean => !policies.some((name) => path === join(source, name));
  if (existsSync(source)) cpSync(source, copy, { recursive: true, verbatimSymlinks: true, filter });
}

/** A read-only /etc takes no new mount point, so it is rebuilt from its entries. */
function roomInEtc(): string[] {
  const entries = readdirSync('/etc', { withFileTypes: true }).filter(({ name }) => name !== basename(MANAGED_DIR));
  return [
    ...['--tmpfs', '/etc'],
    ...entries.flatMap((entry) => {
      const path = join('/etc', entry.name);
      return entry.isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--ro-bind-try', path, path];
    }),
  ];
}
