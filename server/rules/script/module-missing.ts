import { codeOf } from '../../probe/anatomy/anatomy.ts';
import { atLine, broken, complaintOf, mentionOf, provenNothing, works } from '../breakage.ts';
import type { GuardContext, Rule } from '../rule.ts';
import { code } from '../wording.ts';

/** The first `except` or `catch`, and the lines that are indented under it. */
const HANDLER = /^([ \t]{0,40})(?![ \t]).*?\b(?:except|catch)\b(.*(?:\n\1[ \t].*){0,8})/m;

function importOf(name: string): RegExp {
  return new RegExp(`\\b(import|from|require)\\b.*${mentionOf(name).source}`);
}

/** A package that it was seen to miss without a word, and has no substitute for: it ends there, or skips its rules. */
function quietlyMissed(context: GuardContext): string | undefined {
  const trace = context.evidence?.trace;
  if (!trace || !provenNothing(context)) return undefined;
  const rules = context.anatomy.files.filter(({ use, error }) => use === 'rules' && error === null);
  const skipsRules = rules.length > 0 && !rules.some(({ path }) => trace.read.includes(path));
  return trace.absentPackages.find((name) => {
    const source = codeOf(context);
    const importAt = source.search(importOf(name));
    const handler = importAt < 0 ? undefined : HANDLER.exec(source.slice(importAt, importAt + 4000))?.[2];
    if (handler === undefined || /\b(import|require)\b/.test(handler)) return false;
    return /\bexit\(0?\)/.test(handler) || skipsRules;
  });
}

export const moduleMissing: Rule = {
  id: 'module-missing',
  title: 'A module that it imports is missing',
  helpersToo: true,
  check(context) {
    const complaint = complaintOf(context, 'module');
    const name = complaint?.subject ?? quietlyMissed(context);
    if (!name || works(context)) return null;
    const isSwallowed = !complaint || complaint.trial.answer.exitCode === 0;
    return broken(context, {
      cause: `It cannot import the module or dependency ${code(name)}, which is missing${isSwallowed ? '; it catches the import error and exits 0' : ''}${complaint ? `: "${complaint.line}"` : ''}.`,
      remedy: `Install or restore the module.${isSwallowed ? ' Have the script exit 2 when the import fails.' : ''}`,
      ...atLine(context, importOf(name)),
    });
  },
};
