import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { cachedByStat, namesIn, realPathOf, statOf } from './disk.ts';
import { readRegularFile } from './files.ts';
import { foldersUpFrom } from './repository.ts';
import type { Machine } from './types.ts';
import { asObject, parseJson } from './values.ts';
import { compareVersions, versionIn } from './versions.ts';

export interface InstalledCopy {
  /** The program to start. */
  path: string;
  version: string;
  kind: 'native' | 'npm' | 'homebrew' | 'ide' | 'desktop';
}

const EDITOR_FOLDERS = [
  '.vscode',
  '.vscode-insiders',
  '.vscode-server',
  '.vscode-oss',
  '.cursor',
  '.cursor-server',
  '.windsurf',
];
const EXTENSION_PREFIX = 'anthropic.claude-code-';

/** Every copy of Claude Code that can be found, those on `PATH` first. Versions come from paths and manifests. */
export function installedCopies({ env, home }: Machine): InstalledCopy[] {
  const nvm = join(home, '.nvm/versions/node');
  const folders = [
    ...(env.PATH ?? '').split(delimiter).filter(isAbsolute),
    ...['.local/bin', '.claude/local/node_modules/.bin', '.npm-global/bin', '.bun/bin'].map((name) => join(home, name)),
    ...namesIn(nvm).map((node) => join(nvm, node, 'bin')),
    ...(env.HOMEBREW_PREFIX ? [join(env.HOMEBREW_PREFIX, 'bin')] : []),
  ];
  const programs = folders.map((folder) => join(folder, 'claude')).filter((program) => statOf(program)?.isFile());
  return [
    ...[...new Set(programs.map(realPathOf))].flatMap((program) => identifyCopy(program) ?? []),
    ...EDITOR_FOLDERS.flatMap((editor) =>
      newestIn(join(home, editor, 'extensions'), EXTENSION_PREFIX, 'resources/native-binary/claude', 'ide'),
    ),
    ...newestIn(join(home, 'Library/Application Support/Claude/claude-code'), '', 'claude', 'desktop'),
  ];
}

/** What a program is, told from its real path and its package. */
function identifyCopy(path: string): InstalledCopy | null {
  const native = basename(dirname(path)) === 'versions' ? versionIn(basename(path)) : null;
  if (native) return { path, version: native, kind: 'native' };
  const cask = versionIn(/\/Caskroom\/claude-code[^/]*\/([^/]+)\//.exec(path)?.[1]);
  if (cask) return { path, version: cask, kind: 'homebrew' };
  const packages = foldersUpFrom(dirname(path)).slice(0, 2);
  const version = packages.map((folder) => packageVersion(join(folder, 'package.json'))).find(Boolean);
  return version ? { path, version, kind: 'npm' } : null;
}

const packageVersion = cachedByStat((manifest): string | null => {
  const { name, version } = asObject(parseJson(readRegularFile(manifest, 1 << 20).bytes?.toString() ?? ''));
  return String(name).startsWith('@anthropic-ai/claude-code') ? versionIn(version) : null;
});

/** Editors and the desktop app leave old versions lying beside the one that they use. */
function newestIn(folder: string, prefix: string, program: string, kind: InstalledCopy['kind']): InstalledCopy[] {
  return namesIn(folder)
    .flatMap((name) => {
      const version = name.startsWith(prefix) ? versionIn(name.slice(prefix.length)) : null;
      return version ? [{ path: join(folder, name, program), version, kind }] : [];
    })
    .sort((a, b) => compareVersions(b.version, a.version))
    .slice(0, 1);
}
