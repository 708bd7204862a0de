import { complaintIn, firstWords } from '../../probe/complaints.ts';
import { atLine, leaks, pointAt } from '../breakage.ts';
import { refusalsOf } from '../refusals.ts';
import type { Rule } from '../rule.ts';
import { quoteCall } from '../wording.ts';

export const wrongExitCode: Rule = {
  id: 'wrong-exit-code',
  title: 'It refuses with the wrong exit code',
  check(context) {
    const refusal = refusalsOf(context).find(({ way }) => way === 'other-exit' || way === 'words');
    if (!refusal || context.hook.type !== 'command') return null;
    const { exitCode } = refusal.answer;
    const said = complaintIn(refusal.answer)?.line ?? firstWords(refusal.answer);
    const exit = new RegExp(`\\b(exit|return|SystemExit|exitCode\\s*=)([ (]*)${exitCode}\\b`);
    const toTwo = (line: string): string => line.replace(exit, (_, word: string, gap: string) => `${word}${gap}2`);
    return leaks({
      cause: `It refuses ${quoteCall(refusal.call)}${said ? ` ("${said}")` : ''} with exit ${exitCode}, but only exit 2 blocks a call.`,
      remedy: 'Exit with code 2 where it refuses.',
      ...(refusal.exit ? pointAt(refusal.exit, toTwo) : exitCode === 0 ? {} : atLine(context, exit, toTwo)),
    });
  },
};
