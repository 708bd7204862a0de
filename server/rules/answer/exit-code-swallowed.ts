import { sourceOf } from '../../probe/anatomy/anatomy.ts';
import { atLine, leaks, pointAt, works } from '../breakage.ts';
import { EXITS_2, JSON_REFUSAL, refusalsOf } from '../refusals.ts';
import type { Rule } from '../rule.ts';
import { quoteCall } from '../wording.ts';

/** An ending that gives the command an exit code of its own. */
const HIDING_ENDING =
  /\s*(?:(?:\|\||;)\s*(?:true|:|exit [01]|echo\b[^;|&]*)|(?<!\|)\|\s*(?:tee|cat|head|tail|logger)\b[^;|&]*|(?<![&>])&)\s*$/;
const PIPED_LOOP = /\|\s*while\b/;

export const exitCodeSwallowed: Rule = {
  id: 'exit-code-swallowed',
  title: 'Its exit code 2 gets lost',
  check(context) {
    const { hook, anatomy } = context;
    const refusal = refusalsOf(context).find(({ way, answer }) => way === 'exit-2' && answer.exitCode !== 2);
    const ending = hook.args === null && hook.type === 'command' ? HIDING_ENDING.exec(hook.command)?.[0] : undefined;
    const code = anatomy.files.map(({ text }) => text).join('\n');
    const deniesOnlyByExit =
      EXITS_2.test(code) && !JSON_REFUSAL.test(code) && !/\$\?|pipefail|exit 2/.test(hook.command);

    if (ending && (refusal || (deniesOnlyByExit && !works(context)))) {
      return leaks({
        cause: `The script refuses with exit 2, but \`${ending.trim()}\` at the end of the command swallows that exit code.`,
        remedy: 'Remove that ending from the command.',
        ...pointAt({ place: { file: hook.source.file, line: hook.line }, text: hook.command }, (line) =>
          line.replace(HIDING_ENDING, ''),
        ),
      });
    }
    if (!refusal) return null;
    const lost = `It refuses ${quoteCall(refusal.call)} with exit 2, but the hook ends with exit code ${refusal.answer.exitCode}`;
    if (PIPED_LOOP.test(sourceOf(context))) {
      return leaks({
        cause: `${lost}: a loop at the end of a pipeline runs in a subshell, and exit leaves only that subshell.`,
        remedy: 'Feed the loop with `done < <(...)` instead of a pipe, or write `done || exit $?`.',
        ...atLine(context, PIPED_LOOP),
      });
    }
    return leaks({
      cause: `${lost}: a wrapper or subshell around it swallows the exit code instead of passing it on.`,
      remedy: 'Have the wrapper exit with the same code as the script that it runs.',
      ...pointAt(refusal.exit),
      ...atLine(context, /execFileSync|execSync|spawnSync|subprocess\.|\|\|\s*true/),
    });
  },
};
