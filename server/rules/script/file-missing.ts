import { basename, dirname } from 'node:path';
import { isWithin } from '../../probe/paths.ts';
import type { HookFile } from '../../probe/types.ts';
import { atLine, broken, works } from '../breakage.ts';
import type { GuardContext, Rule } from '../rule.ts';
import { whyUnreadable } from '../start/script-missing.ts';
import { code } from '../wording.ts';

export const OPTIONAL = /local|override|custom|extra|user|allow|white|\.env|rc$|profile|activate/i;

/** A guard that has rules or code enough without this file may well treat it as optional. */
function isIndispensable({ anatomy, hook, evidence }: GuardContext, file: HookFile): boolean {
  if (
    OPTIONAL.test(basename(file.path)) ||
    anatomy.files.some((other) => other.use === file.use && other.error === null)
  )
    return false;
  const isItsOwn =
    isWithin(file.path, dirname(file.namedIn ?? hook.source.file)) ||
    hook.source.kind === 'project' ||
    hook.source.kind === 'local';
  // Rules may also be built in, so for a rules file it takes a probe that found nothing denied.
  return (
    isItsOwn &&
    (file.use === 'code'
      ? file.interpreter === 'source' || evidence !== null
      : Boolean(evidence?.canariesSent || evidence?.trials.length))
  );
}

export const fileMissing: Rule = {
  id: 'file-missing',
  title: 'A file that it needs is missing',
  helpersToo: true,
  check(context) {
    const absent = context.anatomy.files.filter(({ use, error }) => use !== 'script' && error !== null);
    const complainedOf = absent.find(({ path }) =>
      context.evidence?.trials.some(
        ({ answer }) =>
          answer.stderr.includes(basename(path)) &&
          /no such|not found|missing|cannot|can't|ENOENT/i.test(answer.stderr),
      ),
    );
    const file = complainedOf ?? absent.find((candidate) => isIndispensable(context, candidate));
    if (!file || (works(context) && !complainedOf)) return null;
    const kind = file.use === 'rules' ? 'rules file' : file.interpreter === 'source' ? 'sourced library' : 'script';
    const details = {
      cause: `The ${kind} ${code(file.path)}, which it needs, ${whyUnreadable(file)}.`,
      remedy: 'Put the file back, and have the guard exit 2 when it cannot be read.',
      key: file.path,
      ...atLine(context, new RegExp(basename(file.path).replace(/\W/g, '.'))),
    };
    return works(context)
      ? { severity: 'warning', consequence: 'Part of this guard does not run.', ...details }
      : broken(context, details);
  },
};
