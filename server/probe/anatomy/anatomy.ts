import { lstatSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { realPathOf, statOf } from '../../claude/disk.ts';
import { invocationOf } from '../../claude/invocation.ts';
import type { Hook, Setup } from '../../claude/types.ts';
import { perObject } from '../memo.ts';
import { environmentOf } from '../needs.ts';
import { findPrograms, projectRootOf } from '../paths.ts';
import type { Anatomy, HookFile, Language, Target } from '../types.ts';
import {
  extensionLanguage,
  interpreterLanguage,
  isBaseProgram,
  MOST_SEARCHED_CHARACTERS,
  shebangOf,
} from './languages.ts';
import { commandMentions, type Mention, mentionsIn } from './mentions.ts';
import { readHookFile } from './read-file.ts';
import { soleCommand } from './shell.ts';
import { type Surroundings, usedFiles } from './used-files.ts';

const MOST_FILES = 60;
const MOST_PROGRAMS = 200;
const COMMENT_LINE = /^[ \t]*(#|\/\/|\/?\*+ ).*/gm;

type Naming = Pick<HookFile, 'use' | 'runDirectly' | 'interpreter' | 'written' | 'namedIn'>;

/** Finds the scripts, rule files and programs of a hook by reading them. Runs nothing. */
export function dissect(hook: Hook, setup: Setup, read = readHookFile): Anatomy {
  const anatomy: Anatomy = { files: [], programs: [], untraced: [], computed: [], folders: [], plain: false };
  if (hook.type !== 'command') return anatomy;
  const { project } = setup.launch;
  const env = environmentOf({ hook, setup });

  function addFile(path: string, naming: Naming): void {
    if (anatomy.files.length >= MOST_FILES || anatomy.files.some((file) => file.path === path)) return;
    const content = read(path);
    anatomy.files.push({ path, ...naming, ...content, language: languageOf(path, naming.interpreter, content.text) });
  }

  function follow(mention: Exclude<Mention, { kind: 'path' }>, namedIn: string | null): void {
    const use = namedIn === null ? 'script' : 'code';
    if (mention.kind === 'run') {
      const { path, written, interpreter } = mention;
      addFile(path, { use, runDirectly: interpreter === null, interpreter, written, namedIn });
    } else if (mention.kind === 'untraced') {
      anatomy.untraced.push(mention.written);
    } else if (mention.kind === 'computed') {
      anatomy.computed.push(mention);
    } else if (anatomy.programs.length < MOST_PROGRAMS && !anatomy.programs.some(({ name }) => name === mention.name)) {
      const { name } = mention;
      const path = locate(name, env.PATH ?? '', setup);
      anatomy.programs.push({ name, path, namedIn });
      // A guard installed as a program of its own, such as a global npm package.
      const isGuardItself =
        namedIn === null && anatomy.plain && path && !interpreterLanguage(name) && !isBaseProgram(name);
      if (isGuardItself && readHookFile(path).text)
        addFile(path, { use, runDirectly: true, interpreter: null, written: name, namedIn });
    }
  }

  function followAll(mentions: Mention[], namedIn: string | null): void {
    // What is certainly run comes first, so that a bare mention of the same file does not claim it.
    for (const mention of mentions) if (mention.kind !== 'path') follow(mention, namedIn);
    const surroundings = surroundingsOf(namedIn, hook, setup);
    for (const written of new Set(mentions.flatMap((mention) => (mention.kind === 'path' ? mention.text : [])))) {
      const { files, folder } = usedFiles(written, surroundings);
      if (folder) anatomy.folders.push(folder);
      for (const path of files) {
        const use = extensionLanguage(path) || read(path).text.startsWith('#!') ? 'code' : 'rules';
        addFile(path, { use, runDirectly: false, interpreter: null, written, namedIn });
      }
    }
  }

  anatomy.plain = hook.args !== null || soleCommand(hook.command) !== null;
  followAll(commandLineMentions(hook, setup, env), null);
  // The list grows as it is walked.
  for (const file of anatomy.files) {
    if (file.use === 'rules') continue;
    const [interpreter] = file.interpreter === null ? shebangOf(file.text) : [];
    if (interpreter) follow({ kind: 'program', name: interpreter }, file.path);
    if (file.text.length > MOST_SEARCHED_CHARACTERS) continue;
    const self = file.language === 'shell' ? file.path : linkTarget(file.path);
    const variables = { ...env, 0: self, BASH_SOURCE: self, PWD: project };
    followAll(mentionsIn(file.text, file.language, { variables, cwd: project }), file.path);
  }
  const code = anatomy.programs.some(({ path }) => path === null) ? sourceOf({ hook, anatomy }) : '';
  const functions = new Set(code.match(/(?<=^[ \t]{0,40})[\w:.-]+(?= ?\(\))|(?<=^[ \t]{0,40}function )[\w:.-]+/gm));
  return { ...anatomy, programs: anatomy.programs.filter(({ name, path }) => path !== null || !functions.has(name)) };
}

/** The scripts that the command itself names. */
export function scriptsOf({ anatomy }: Pick<Target, 'anatomy'>): HookFile[] {
  return anatomy.files.filter((file) => file.use === 'script');
}

/** The command and all its code, for questions that a text search can answer. */
export function sourceOf({ hook, anatomy }: Pick<Target, 'hook' | 'anatomy'>): string {
  const code = anatomy.files
    .filter(({ use }) => use !== 'rules')
    .map(({ text }) => text.slice(0, MOST_SEARCHED_CHARACTERS));
  return [commandLineOf(hook), ...code].join('\n');
}

/** The same without comment lines, which often describe what the code does not do. */
export function codeOf(target: Pick<Target, 'hook' | 'anatomy'>): string {
  return sourceOf(target).replace(COMMENT_LINE, '');
}

export function commandLineOf(hook: Hook): string {
  return [hook.command, ...(hook.args ?? [])].join(' ');
}

/** A project's hooks mostly start the same few programs. */
const locatedPrograms = perObject((_setup: Setup) => new Map<string, string | null>());

function locate(name: string, searchPath: string, setup: Setup): string | null {
  if (name.includes('/')) return statOf(name) ? name : null;
  const located = locatedPrograms(setup);
  const key = `${name}/${searchPath}`;
  if (!located.has(key)) located.set(key, findPrograms(name, searchPath, setup.launch.project)[0] ?? null);
  return located.get(key) ?? null;
}

function commandLineMentions(hook: Hook, setup: Setup, env: Record<string, string>): Mention[] {
  const scope = { variables: { ...env, 0: undefined, PWD: setup.launch.project }, cwd: setup.launch.project };
  if (hook.args === null) return mentionsIn(hook.command, 'shell', scope);
  const invocation = invocationOf(hook, setup, '');
  if ('cannotStart' in invocation) return [];
  const written = [hook.command, ...hook.args];
  const line = [invocation.file, ...invocation.args].map((value, index) => ({
    value,
    written: written[index] ?? value,
  }));
  return [...commandMentions(line, scope), ...invocation.args.map((text): Mention => ({ kind: 'path', text }))];
}

function languageOf(path: string, interpreter: string | null, text: string): Language {
  if (interpreter === 'source') return 'shell';
  return (
    interpreterLanguage(shebangOf(text)[0] ?? '') ??
    extensionLanguage(path) ??
    interpreterLanguage(interpreter ?? '') ??
    'other'
  );
}

export function surroundingsOf(script: string | null, hook: Hook, { launch }: Setup): Surroundings {
  const { project, machine } = launch;
  const root = projectRootOf(launch);
  const scriptFolders = script ? [dirname(script), dirname(linkTarget(script))] : [];
  const plugin = hook.source.pluginRoot ? [hook.source.pluginRoot] : [];
  const claudeFolders = [join(project, '.claude'), join(root, '.claude'), machine.configDir];
  return {
    bases: [...new Set([...scriptFolders, ...plugin, project, root, ...claudeFolders, machine.home])],
    own: [
      ...scriptFolders.filter((folder) => ![project, root, machine.home].includes(folder)),
      ...plugin,
      ...claudeFolders,
    ],
    home: machine.home,
  };
}

function linkTarget(path: string): string {
  return statOf(path) && lstatSync(path).isSymbolicLink() ? realPathOf(path) : path;
}
