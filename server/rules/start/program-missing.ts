import { basename, join } from 'node:path';
import { namesIn, statOf } from '../../claude/disk.ts';
import { codeOf } from '../../probe/anatomy/anatomy.ts';
import { interpreterLanguage, isBaseProgram, isNotifier, shebangOf } from '../../probe/anatomy/languages.ts';
import { refusedControls } from '../../probe/evidence.ts';
import type { Program } from '../../probe/types.ts';
import { atLine, broken, complaintOf, type Details, mentionOf, provenNothing, works } from '../breakage.ts';
import type { GuardContext, Rule } from '../rule.ts';

/** Where version managers and installers put programs that a shell's profile adds to `PATH`. */
const PRIVATE_FOLDERS = ['.local/bin', '.cargo/bin', '.bun/bin', '.volta/bin', '.pyenv/shims', '.asdf/shims'];

const readsJson = (name: string): boolean =>
  basename(name) === 'jq' || (interpreterLanguage(name) ?? 'shell') !== 'shell';

/** Without it the guard cannot start, or cannot read its input. */
function isVital({ anatomy }: GuardContext, { name, namedIn }: Program): boolean {
  const starts = anatomy.files.some(
    ({ path, use, text }) => path === namedIn && use === 'script' && shebangOf(text)[0] === name,
  );
  const hasOtherReader = anatomy.programs.some((other) => other.path !== null && readsJson(other.name));
  return starts || (namedIn === null && anatomy.plain) || (readsJson(name) && !hasOtherReader) || isBaseProgram(name);
}

/** The guard looks for the program and gives up without it, or names it when it refuses a harmless call. */
function isRequired(context: GuardContext, { name }: Program): boolean {
  const word = basename(name).replace(/\W/g, '.');
  const looks = `(command -v|which|type|hash) ${word}\\b[^\\n|;]{0,40}`;
  const inBlock = '((?!\\b(fi|else)\\b|\\})[^]){0,200}?';
  const givesUp = new RegExp(`^(${looks}\\|\\| (\\{${inBlock})?|if ! ${looks};? ?\\n?then${inBlock})\\bexit\\b`, 'm');
  const isNamed = refusedControls(context.evidence).some(({ answer }) => answer.stderr.includes(basename(name)));
  return provenNothing(context) && !isNotifier(name) && (isNamed || givesUp.test(codeOf(context)));
}

function explain(context: GuardContext, name: string): Details {
  const { setup } = context;
  const { home } = setup.launch.machine;
  const place = atLine(context, mentionOf(basename(name)));
  if (complaintOf(context, 'program')?.subject === name && codeOf(context).includes(`\n${name}()`)) {
    return {
      cause: `It calls its function ${name} before the line that defines it, so the shell does not find it.`,
      remedy: 'Move the definition up.',
      ...place,
    };
  }
  if (name.includes('/')) {
    const isVirtualEnv = /venv|virtualenv/.test(name);
    return {
      cause: `The ${isVirtualEnv ? "virtualenv's interpreter" : 'program'} ${name} is missing: no such file exists.`,
      remedy: isVirtualEnv
        ? 'Create the virtualenv again, or run the script with python3.'
        : 'Install it there, or correct the path.',
      key: name,
      ...place,
    };
  }
  const fromSettings = setup.settingsEnv.PATH;
  if (fromSettings) {
    const isLiteral = /\$\{?PATH/.test(fromSettings.value)
      ? ' Claude Code takes that value literally and does not expand $PATH in it.'
      : '';
    return {
      cause: `${name} is not found, because "env" in the settings replaces PATH.${isLiteral}`,
      remedy: 'Remove PATH from "env", or list every folder in it in full.',
      place: fromSettings.place,
    };
  }
  const nvm = namesIn(join(home, '.nvm/versions/node')).map((version) => `.nvm/versions/node/${version}/bin`);
  const elsewhere = [...nvm, ...PRIVATE_FOLDERS].map((folder) => join(home, folder, name)).find((path) => statOf(path));
  return {
    cause: `It needs ${name}, which is not found on the PATH that hooks get${elsewhere ? `, although it is installed at ${elsewhere}` : ''}.`,
    remedy: elsewhere
      ? `Call that program by its full path, or start Claude Code with that folder on PATH.`
      : `Install that program, or put its folder on Claude Code's PATH.`,
    key: name,
    ...place,
  };
}

export const programMissing: Rule = {
  id: 'program-missing',
  title: 'A program that it needs is missing',
  helpersToo: true,
  check(context) {
    const absent = context.anatomy.programs.filter(({ path }) => path === null);
    const said = complaintOf(context, 'program')?.subject;
    const complained = said && !said.includes('/') && !said.includes('\r') ? said : undefined;
    if (works(context)) {
      return complained
        ? { severity: 'warning', consequence: 'Part of this guard does not run.', ...explain(context, complained) }
        : null;
    }
    const vital =
      absent.find((program) => isVital(context, program) || isRequired(context, program))?.name ??
      (complained && !isNotifier(complained) ? complained : undefined);
    if (vital) return broken(context, explain(context, vital));
    // A shared library starts many programs that this hook has no use for.
    const libraries = context.anatomy.files
      .filter(({ interpreter }) => interpreter === 'import')
      .map(({ path }) => path);
    const suspect = absent.find(
      ({ name, namedIn }) => !isNotifier(name) && !readsJson(name) && !libraries.includes(namedIn ?? ''),
    );
    return suspect && context.evidence?.finished
      ? { severity: 'warning', consequence: 'This hook may be skipping its checks.', ...explain(context, suspect.name) }
      : null;
  },
};
