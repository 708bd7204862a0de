import { OPENS_STDIN } from '../../probe/experiments/misconceptions.ts';
import { atLine } from '../breakage.ts';
import { experimentRule } from '../experiment-rule.ts';

export const stdinIsASocket = experimentRule(
  'stdin-is-a-socket',
  'It cannot open /dev/stdin',
  ['stdin-is-a-file'],
  (context) => ({
    cause: "It opens /dev/stdin, which fails because Claude Code passes a hook's stdin as a socket.",
    remedy: 'Read file descriptor 0 itself: `cat` with no argument, `readFileSync(0)` or `sys.stdin`.',
    ...atLine(context, OPENS_STDIN, (line) =>
      /["']\/dev\/stdin/.test(line) && line.includes('(')
        ? line.replace(/["']\/dev\/stdin["']/, '0')
        : line.replace(/ *<? *\/dev\/stdin/, ''),
    ),
  }),
);
