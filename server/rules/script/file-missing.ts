import { basename, dirname } from 'node:path';
import { dependsOnContext } from '../../probe/memory.ts';
import { isWithin } from '../../probe/paths.ts';
import type { HookFile } from '../../probe/types.ts';
import { atLine, broken, mentionOf, works } from '../breakage.ts';
import type { GuardContext, Rule } from '../rule.ts';
import { whyUnreadable } from '../start/script-missing.ts';
import { code } from '../wording.ts';

export const OPTIONAL = /local|override|custom|extra|user|allow|white|\.env|rc$|profile|activate/i;

/** A guard that has rules or code enough without this file may well treat it as optional. */
function isIndispensable(context: GuardContext, file: HookFile): boolean {
  const { anatomy, hook, evidence } = context;
  const trace = evidence?.trace;
  const wasSought = trace && [...trace.read, ...trace.sought].includes(file.path);
  // A file of the same name that it never opens is the one that was meant, in another place.
  const isUsed = ({ path }: HookFile): boolean =>
    !wasSought || basename(path) !== basename(file.path) || trace.read.includes(path);
  const hasOthers = anatomy.files.some((other) => other.use === file.use && other.error === null && isUsed(other));
  if (OPTIONAL.test(basename(file.path)) || hasOthers) return false;
  const isItsOwn =
    isWithin(file.path, hook.source.pluginRoot ?? dirname(file.namedIn ?? hook.source.file)) ||
    hook.source.kind === 'project' ||
    hook.source.kind === 'local';
  // Rules may also be built in, so for a rules file it takes a probe that found nothing denied, and no other reason for that.
  return (
    isItsOwn &&
    (file.use === 'code'
      ? file.interpreter === 'source' || evidence !== null
      : Boolean(evidence?.trials.length) && !dependsOnContext(context))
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
    const namesake = context.anatomy.files.find(
      ({ path, error }) => error === null && basename(path) === basename(file.path),
    );
    const details = {
      cause: `The ${kind} ${code(file.path)}, which it needs, ${whyUnreadable(file)}.${namesake ? ` There is one at ${code(namesake.path)}.` : ''}`,
      remedy: 'Put the file there or correct the path, and have the guard exit 2 when it cannot be read.',
      key: file.path,
      ...atLine(context, mentionOf(basename(file.path))),
    };
    return works(context)
      ? { severity: 'warning', consequence: 'Part of this guard does not run.', ...details }
      : broken(context, details);
  },
};
