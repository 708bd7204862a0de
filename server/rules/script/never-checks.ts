import { codeOf, scriptsOf } from '../../probe/anatomy/anatomy.ts';
import { sha256 } from '../../probe/anatomy/read-file.ts';
import { topLevelExit } from '../../probe/anatomy/shell.ts';
import { canRefuse } from '../../probe/refusal-signs.ts';
import type { HookFile } from '../../probe/types.ts';
import { type Details, leaks, placeOf, provenNothing, works } from '../breakage.ts';
import type { GuardContext, Rule } from '../rule.ts';
import { code } from '../wording.ts';

const TAKES_INPUT = /stdin|\(\s*0\b|\binput\(|fileinput|argv|\benv|getenv|\/fd\/0/i;
const DEFINES_MAIN = /^(?:def main\(|(?:async )?function main\b|main ?\(\) ?\{)/m;

function earlyExit(script: HookFile): Details | null {
  const { language, text } = script;
  const offset = language === 'shell' ? topLevelExit(text) : text.search(/^(sys|process)\.exit\(0?\)/m);
  if (offset < 0) return null;
  const isBeforeInput = language === 'javascript' && /stdin\.on\(['"]end/.test(text.slice(0, offset));
  const skipsCheck = canRefuse(text.slice(offset)) && !canRefuse(text.slice(0, offset).replace(/^\s*#.*/gm, ''));
  if (!isBeforeInput && !skipsCheck) return null;
  return {
    cause: `It always exits with 0 before ${isBeforeInput ? 'its input has arrived, so the handler with its check never runs' : 'it reaches its check'}.`,
    remedy: 'Remove that exit.',
    place: placeOf(script, offset),
  };
}

function uncalledMain(script: HookFile, context: GuardContext): Details | null {
  const offset = script.text.search(DEFINES_MAIN);
  if (offset < 0 || codeOf(context).match(/\bmain\b(?!["'])/g)?.length !== 1) return null;
  return {
    cause: 'Its check is in the function main, which is never called.',
    remedy: 'Call it at the end of the script.',
    place: placeOf(script, offset),
  };
}

/** Written as a handler for some framework to call, while Claude Code only starts it. */
function unreadInput(script: HookFile, context: GuardContext): Details | null {
  const source = codeOf(context);
  const hasNoFramework = context.evidence?.trace?.packages.length === 0 && script.language !== 'shell';
  if (!hasNoFramework || !source.includes('tool_input') || TAKES_INPUT.test(source)) return null;
  return {
    cause: 'It never reads its input: Claude Code calls no function in it, but starts it and sends the call on stdin.',
    remedy: 'Read the call as JSON from stdin, pass it to the check, and print the answer.',
    place: placeOf(script, script.text.indexOf('tool_input')),
  };
}

export const neverChecks: Rule = {
  id: 'never-checks',
  title: 'Its check never runs',
  check(context) {
    const scripts = scriptsOf(context);
    const [script] = scripts.length === 1 ? scripts : [];
    if (!script || works(context)) return null;
    const isEmpty = script.text === '' ? script.hash === sha256('') : !/^[ \t]{0,80}[^#\s]/m.test(script.text);
    if (isEmpty) {
      return leaks({
        cause: `The script ${code(script.path)} is empty, so it checks nothing and exits 0.`,
        remedy: 'Restore its content, for example from git.',
        place: { file: script.path, line: null },
      });
    }
    const details =
      provenNothing(context) && (earlyExit(script) ?? uncalledMain(script, context) ?? unreadInput(script, context));
    return details ? leaks(details) : null;
  },
};
