import { execFile } from 'node:child_process';
import { basename, join, relative, sep } from 'node:path';
import { promisify } from 'node:util';
import { statOf } from '../../claude/disk.ts';
import { type Repository, repositoryOf } from '../../claude/repository.ts';
import { digest } from '../digest.ts';
import { publicText } from './public-text.ts';

export interface ProjectIdentity {
  key: string;
  name: string;
}

/** What a project is known by on every machine: its git remote and its place in the repository, or else its name. */
export async function identifyProject(folder: string, home: string): Promise<ProjectIdentity> {
  if (folder === home) return { key: digest('home'), name: 'home folder' };
  const repository = repositoryOf(folder);
  // A repository of dotfiles at home does not make the projects below it one.
  const written = repository && repository.root !== home && (await readRemote(repository));
  if (!written) {
    return { key: digest(`name:${basename(folder).normalize().toLowerCase()}`), name: publicText(basename(folder)) };
  }
  const remote = plainRemote(written);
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

async function readRemote({ root, mainRoot }: Repository): Promise<string | undefined> {
  const config = join(mainRoot, '.git', 'config');
  const args = [
    'config',
    ...(statOf(config) ? ['--file', config] : ['--local']),
    '--get-regexp',
    '^remote\\..*\\.url$',
  ];
  try {
    const { stdout } = await promisify(execFile)('git', args, { cwd: root, timeout: 5000 });
    const remotes = new Map([...stdout.matchAll(/^remote\.(.*?)\.url (.+)$/gm)].map(([, name, url]) => [name, url]));
    // In a fork, `origin` is one person's copy and `upstream` is what the team shares.
    return remotes.get('upstream') ?? remotes.get('origin') ?? [...remotes.values()][0];
  } catch {
    return undefined;
  }
}
