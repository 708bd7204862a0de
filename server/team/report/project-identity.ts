import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { promisify } from 'node:util';
import { publicText } from './public-text.ts';

export interface ProjectIdentity {
  key: string;
  name: string;
}

/** What a project is known by on every machine: its git remote and its place in the repository, or else its name. */
export async function identifyProject(folder: string, home: string): Promise<ProjectIdentity> {
  if (folder === home) return { key: digest('home'), name: 'home folder' };
  const repository = await findRepository(folder, home);
  if (!repository?.remote) {
    return { key: digest(`name:${basename(folder).normalize().toLowerCase()}`), name: publicText(basename(folder)) };
  }
  const remote = plainRemote(repository.remote);
  const within = relative(repository.root, folder).split(sep).filter(Boolean);
  return {
    key: digest(`git:${[remote.toLowerCase(), ...within].join('/')}`),
    name: publicText([basename(remote), ...within].join('/')),
  };
}

/** `host/owner/repository`, however the remote is spelt: no scheme, credentials, port, query or `.git`. */
export function plainRemote(remote: string): string {
  return remote
    .replace(/^[a-z][a-z0-9+.-]*:\/\//i, '')
    .replace(/^[^/]*@|^[^/@]*:[^@]*@/, '')
    .replace(/[?#].*/, '')
    .replace(/^([^/:]+):(?:\d+\/|\/)?/, '$1/')
    .replace(/(?:\.git)?\/*$/, '');
}

/** Stops below the home folder: a repository of dotfiles there does not make its projects one. */
async function findRepository(folder: string, home: string): Promise<{ root: string; remote?: string } | null> {
  for (let root = folder; root !== home && root !== dirname(root); root = dirname(root)) {
    const git = await stat(join(root, '.git')).catch(() => null);
    if (git) return { root, remote: await readRemote(root, git.isDirectory()) };
  }
  return null;
}

async function readRemote(root: string, hasOwnConfig: boolean): Promise<string | undefined> {
  const source = hasOwnConfig ? ['--file', join(root, '.git', 'config')] : ['--local'];
  const args = ['config', ...source, '--get-regexp', '^remote\\..*\\.url$'];
  try {
    const { stdout } = await promisify(execFile)('git', args, { cwd: root, timeout: 5000 });
    const remotes = new Map([...stdout.matchAll(/^remote\.(.*?)\.url (.+)$/gm)].map(([, name, url]) => [name, url]));
    // In a fork, `origin` is one person's copy and `upstream` is what the team shares.
    return remotes.get('upstream') ?? remotes.get('origin') ?? [...remotes.values()][0];
  } catch {
    return undefined;
  }
}

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}
