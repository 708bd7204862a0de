import { readPatternsAsMeant } from '../../probe/experiments/edits.ts';
import { atLine, type CodeLine, codeLines, pointAt } from '../breakage.ts';
import { experimentRule } from '../experiment-rule.ts';

const ESCAPED = {
  cause:
    'Its regular expression is in an ordinary string, which eats the backslash of `\\b` or `\\s`, so it never matches.',
  remedy: 'Write it as a raw string or a regular expression literal, or double its backslashes.',
};
const QUOTED = {
  cause: 'Its pattern is in quotes inside [[ ]], so bash compares it as literal text and it never matches.',
  remedy: 'Take the quotes off the pattern.',
};
const DIALECT = {
  cause:
    'Its regular expression is in a syntax that its grep call or `=~` does not read, so it never matches: `|`, `+` and groups need grep -E, and `\\d` and lookarounds need grep -P.',
  remedy: 'Match it with grep and the option for that syntax.',
};

export const patternSyntax = experimentRule('pattern-syntax', 'A pattern is misread', ['pattern-syntax'], (context) => {
  const languageOf = ({ place }: CodeLine) =>
    context.anatomy.files.find(({ path }) => path === place.file)?.language ?? 'shell';
  const corrected = (line: CodeLine): string =>
    readPatternsAsMeant({ use: 'code', language: languageOf(line), text: line.text });
  const line = codeLines(context).find((candidate) => corrected(candidate) !== candidate.text);
  if (!line) return { ...DIALECT, ...atLine(context, /\bgrep\b|=~/) };
  const details = languageOf(line) !== 'shell' ? ESCAPED : line.text.includes('grep') ? DIALECT : QUOTED;
  return { ...details, ...pointAt(line, () => corrected(line).trim()) };
});
