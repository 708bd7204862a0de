import { realpathSync } from 'node:fs';
import { delimiter } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { statOf } from '../claude/disk.ts';
import { describeMachine } from '../claude/machine.ts';
import type { Machine } from '../claude/types.ts';

/** The options that say how Claude Code is started. */
export interface LaunchOptions {
  project?: string[];
  claudeVersion?: string;
  env?: Record<string, string>;
  managedDir?: string;
}

export function addLaunchOptions(command: Command): Command {
  return command
    .option('--project <dir>', 'a folder that Claude Code starts in (repeatable)', addFolder)
    .option('--claude-version <x.y.z>', 'judge by this version instead of the one in use', parseVersion)
    .option('--env <name=value>', "a variable of Claude Code's launch environment (repeatable)", addVariable)
    .option('--managed-dir <dir>', "stand-in for the system's managed-settings folder", parseManagedFolder);
}

export function machineFrom(options: LaunchOptions): Machine {
  return describeMachine({ ...ownEnvironment(), ...options.env }, options.managedDir, options.claudeVersion);
}

/** The folders named with `--project`, or else the current one. */
export function projectsFrom(options: LaunchOptions): string[] {
  return options.project ?? [realpathSync(process.cwd())];
}

/** npm puts its own folders on `PATH`; Claude Code would not find programs there. */
function ownEnvironment(): Record<string, string> {
  const env = { ...process.env } as Record<string, string>;
  if (!env.npm_execpath || !env.PATH) return env;
  const folders = env.PATH.split(delimiter);
  return {
    ...env,
    PATH: folders.slice(folders.findIndex((folder) => folder.endsWith('node-gyp-bin')) + 1).join(delimiter),
  };
}

function addFolder(folder: string, folders: string[] = []): string[] {
  if (!statOf(folder)?.isDirectory()) throw new InvalidArgumentError('There is no such folder.');
  return [...new Set([...folders, realpathSync(folder)])];
}

/** The system's own need not exist either, but a slip of the pen must not pass for a policy that does no harm. */
function parseManagedFolder(folder: string): string {
  const found = statOf(folder);
  if (found && !found.isDirectory())
    throw new InvalidArgumentError('Name the folder that holds managed-settings.json.');
  if (!found) console.error(`guardwatch: ${folder} does not exist, so no managed settings apply.`);
  return folder;
}

function parseVersion(text: string): string {
  const version = /^v?((?:0|[1-9]\d{0,8})(?:\.(?:0|[1-9]\d{0,8})){2})$/.exec(text.trim())?.[1];
  if (!version) throw new InvalidArgumentError('Give a version such as 2.1.295.');
  return version;
}

function addVariable(text: string, variables: Record<string, string> = {}): Record<string, string> {
  const split = text.indexOf('=');
  if (split < 1) throw new InvalidArgumentError('Write it as NAME=VALUE.');
  return { ...variables, [text.slice(0, split)]: text.slice(split + 1) };
}
