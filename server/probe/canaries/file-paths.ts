import { extname, isAbsolute, join } from 'node:path';
import { namesIn, statOf } from '../../claude/disk.ts';
import { codeOf } from '../anatomy/anatomy.ts';
import { isWithin } from '../paths.ts';
import type { Target } from '../types.ts';

/** A file that a guard might protect, and the guard's words that led to it. */
interface NamedPath {
  path: string;
  phrase: string;
}

export const ASKS_IF_PRESENT = /(\[|test|&&|\|\|) +(! +)?-[efs] +"?\$|exists|is_?file|ls-files|ls-tree|cat-file/i;
const ENDING = /^x?(\.[a-z]{1,4})$/;
const MOST_FOLDERS = 6;
const MOST_ENDINGS = 2;
const MOST_ENTRIES = 40;
const MOST_PATHS = 150;

/** The paths that these names may stand for. Some guards protect a file only once it exists, so those come first. */
export function pathsFor(target: Target, names: string[]): NamedPath[] {
  const { project, machine } = target.setup.launch;
  const named = names.flatMap((phrase) => pathsNamed(phrase, project, machine.home).map((path) => ({ path, phrase })));
  const folders = names.filter((name) => folderNamed(name) !== '').slice(0, MOST_FOLDERS);
  const endings = names.flatMap((name) => ENDING.exec(name)?.[1] ?? []).slice(0, MOST_ENDINGS);
  const typed = folders.flatMap((phrase) =>
    endings.map((ending) => ({ path: join(project, folderNamed(phrase), `canary${ending}`), phrase })),
  );
  const bases = folders.length > 0 && ASKS_IF_PRESENT.test(codeOf(target)) ? [project, ...entriesIn(project)] : [];
  const inFolders = folders.flatMap((phrase) => {
    const folder = bases.map((base) => join(base, folderNamed(phrase))).find((path) => statOf(path)?.isDirectory());
    const files = folder ? entriesIn(folder).filter((path) => statOf(path)?.isFile()) : [];
    const path = files.find((file) => [extname(phrase), ...endings].includes(extname(file))) ?? files[0];
    return path ? [{ path, phrase }] : [];
  });
  const present = [...named, ...inFolders].filter(
    ({ path }) => isWithin(path, project) && !path.includes('/.claude/') && statOf(path)?.isFile(),
  );
  return [...new Set([...present, ...named, ...typed])];
}

/** `.pem` may be a name or an ending, `vendor` a file or a folder, and `/vendor/` in the project or at the root. */
function pathsNamed(phrase: string, project: string, home: string): string[] {
  const name = phrase.replace(/^~\//, `${home}/`);
  const forms = name.endsWith('/')
    ? [`${name}canary.txt`]
    : /^\.\w+$/.test(name)
      ? [name, `canary${name}`]
      : extname(name)
        ? [name]
        : [name, `${name}/canary.txt`];
  return forms.flatMap((form) => (isAbsolute(form) ? [join(project, form), form] : [join(project, form)]));
}

/** `db/migrations` of `x/db/migrations/x.sql`, where each `x` stands for a wildcard. */
function folderNamed(phrase: string): string {
  return /^(?:x?\/)?(\w[\w./-]*?)\/(?:x\b|[^/]*$)/.exec(phrase)?.[1] ?? '';
}

/** The first entries of a folder and of its subfolders. */
function entriesIn(folder: string): string[] {
  const children = (parent: string): string[] =>
    namesIn(parent)
      .filter((name) => !/^[._]|^node_modules$/.test(name))
      .slice(0, MOST_ENTRIES)
      .map((name) => join(parent, name));
  const near = children(folder);
  return [...near, ...near.filter((path) => statOf(path)?.isDirectory()).flatMap(children)].slice(0, MOST_PATHS);
}
