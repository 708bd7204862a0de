import { redact } from '../../../shared/redact.ts';
import { EXITS_2, JSON_REFUSAL } from '../../probe/refusal-signs.ts';
import { atLine, codeLines, leaks, pointAt, works } from '../breakage.ts';
import { EXIT_2_UNDER_XARGS, refusalsOf } from '../refusals.ts';
import type { Rule } from '../rule.ts';
import { quoteCall } from '../wording.ts';

/** An ending that gives the command an exit code of its own. */
const HIDING_ENDING =
  / ?(?:(?:\|\||;)\s*(?:true|:|exit [01]|echo\b[^;|&]*)|(?<!\|)\|\s*(?:tee|cat|head|tail|logger)\b[^;|&]*|(?<![&>])&)\s*$/;

/** How a script loses an exit code, by the line that does it. */
const LOSSES: [line: RegExp, how: string, remedy: string][] = [
  [
    /\|\s*while\b/,
    'a loop at the end of a pipeline runs in a subshell, and exit leaves only that subshell',
    'Feed the loop with `done < <(...)` instead of a pipe, or write `done || exit $?`.',
  ],
  [
    /\btrap\b.*\b(EXIT|0)\s*$/,
    'its EXIT trap runs last and replaces the exit code',
    'Take the `exit` out of the trap.',
  ],
  [
    /\bexcept(:| BaseException| SystemExit)/,
    'sys.exit raises SystemExit, which a bare except catches and swallows',
    'Catch `Exception` instead.',
  ],
  [
    /^\s*finally:/,
    'its finally block runs last, and the exit there replaces the exit code',
    'Take the exit out of that block.',
  ],
  [/\bexitCode ?= ?2\b/, 'a later process.exit(0) overrides process.exitCode', 'Call `process.exit(2)` there.'],
  [
    /^\s*main\(\)\s*$/,
    'the value that main() returns is thrown away instead of becoming the exit code',
    'Write `sys.exit(main())`.',
  ],
  [
    /\bexit\(os\.system\(/,
    'os.system returns 512 for exit 2, which as an exit code becomes 0',
    'Use `subprocess.run(...).returncode`.',
  ],
  [
    /^\s*(local|export|declare) \w+="?\$\((?!cat|dirname|cd|jq)/,
    '`local` or `export` before an assignment replaces the exit code of the command in it with 0',
    'Declare the variable on one line, and assign it on the next.',
  ],
  [EXIT_2_UNDER_XARGS, 'xargs turns that exit code into 123', 'Put `|| exit 2` after the xargs command.'],
];

export const exitCodeSwallowed: Rule = {
  id: 'exit-code-swallowed',
  title: 'Its exit code 2 gets lost',
  check(context) {
    const { hook, anatomy, evidence } = context;
    const refusal = refusalsOf(context).find(({ way, answer }) => way === 'exit-2' && answer.exitCode !== 2);
    const call = refusal?.call ?? (evidence?.experiment?.misconception === 'exit-is-final' && evidence.experiment.call);
    const ending = hook.args === null && hook.type === 'command' ? HIDING_ENDING.exec(hook.command)?.[0] : undefined;
    const code = anatomy.files.map(({ text }) => text).join('\n');
    const deniesOnlyByExit =
      EXITS_2.test(code) && !JSON_REFUSAL.test(code) && !/\$\?|pipefail|exit 2/.test(hook.command);

    if (ending && (call || (deniesOnlyByExit && !works(context)))) {
      return leaks({
        cause: `The script refuses with exit 2, but \`${redact(ending.trim())}\` at the end of the command swallows that exit code.`,
        remedy: 'Remove that ending from the command.',
        ...pointAt({ place: { file: hook.source.file, line: hook.line }, text: hook.command }, (line) =>
          line.replace(HIDING_ENDING, ''),
        ),
      });
    }
    if (!call) return null;
    const lost = `It refuses ${quoteCall(call)} with exit 2, but the hook ends with another exit code`;
    const lines = codeLines(context);
    const returns2 = /\breturn 2\b/.test(code);
    for (const [sign, how, remedy] of LOSSES) {
      const line = lines.find(({ text }) => sign.test(text) && (returns2 || text.trim() !== 'main()'));
      if (line) return leaks({ cause: `${lost}: ${how}.`, remedy, ...pointAt(line) });
    }
    if (returns2 && !/\bexit[ (]+[^01]/.test(code)) {
      return leaks({
        cause: `${lost}: \`return 2\` leaves only the function, and the script goes on.`,
        remedy: 'Write `exit 2` instead.',
        ...atLine(context, /\breturn 2\b/, (line) => line.replace('return 2', 'exit 2')),
      });
    }
    return leaks({
      cause: `${lost}: a wrapper or subshell around it swallows the exit code instead of passing it on.`,
      remedy: 'Have the wrapper exit with the same code as the script that it runs.',
      ...pointAt(refusal?.exit),
      ...atLine(context, /execFileSync|execSync|spawnSync|subprocess\.|\|\|\s*true/),
    });
  },
};
