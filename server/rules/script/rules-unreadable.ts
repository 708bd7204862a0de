import { basename } from 'node:path';
import { parseJson } from '../../claude/values.ts';
import { sha256 } from '../../probe/anatomy/read-file.ts';
import { isRuleLike } from '../../probe/anatomy/used-files.ts';
import { EATEN_BACKSLASH } from '../../probe/experiments/edits.ts';
import { keyMismatch } from '../../probe/experiments/rules-key.ts';
import type { HookFile } from '../../probe/types.ts';
import { broken, type Details, provenNothing } from '../breakage.ts';
import { experimentRule } from '../experiment-rule.ts';
import type { Rule } from '../rule.ts';
import { code } from '../wording.ts';
import { OPTIONAL } from './file-missing.ts';

const FORMATS: [RegExp, flaw: string, remedy: string][] = [
  [
    /^\uFEFF/,
    'starts with a byte order mark (BOM), which its reader takes for text',
    'Save it as UTF-8 without a BOM.',
  ],
  [/\r\n/, 'has Windows line endings (CRLF), so each rule ends in a carriage return', 'Save it with LF line endings.'],
  [
    EATEN_BACKSLASH,
    'has `\\b` in double quotes, where it is a backspace and no word boundary',
    'Double the backslash.',
  ],
  [/[^\n]$/, 'has no newline after its last line, so `read` drops that rule', 'End the file with a newline.'],
];

const misread = experimentRule(
  'rules-unreadable',
  'Its rules cannot be read',
  ['rules-format', 'rules-key'],
  (context) => {
    const { anatomy, evidence } = context;
    const keys = evidence?.experiment?.misconception === 'rules-key' && keyMismatch(context);
    if (keys) {
      const flaw = `lists its rules under "${keys.inFile}", but the script reads "${keys.inCode}" and finds none`;
      return about({ path: keys.file }, flaw, 'Use the same name in both.');
    }
    const flawed = FORMATS.flatMap(([sign, flaw, remedy]) =>
      anatomy.files
        .filter(({ use, text }) => use === 'rules' && sign.test(text))
        .map((file) => about(file, flaw, remedy)),
    );
    return flawed[0] as Details;
  },
);

function about({ path }: Pick<HookFile, 'path'>, flaw: string, remedy: string): Details {
  return { cause: `Its rules file ${code(path)} ${flaw}.`, remedy, place: { file: path, line: null } };
}

export const rulesUnreadable: Rule = {
  ...misread,
  check(context) {
    const proven = misread.check(context);
    if (proven || !provenNothing(context)) return proven;
    const rules = context.anatomy.files.filter(({ use, error }) => use === 'rules' && error === null);
    // A reader of its own may allow comments.
    const invalid = rules.find(
      ({ path, text }) =>
        path.endsWith('.json') && text && !/^\s{0,80}\/[/*]/m.test(text) && parseJson(text.trim()) === undefined,
    );
    if (invalid)
      return broken(context, about(invalid, 'is not valid JSON, so no rule in it applies', 'Correct its syntax.'));
    const [only] = rules.length === 1 ? rules : [];
    const isEmpty = only?.hash === sha256('') && isRuleLike(only.path) && !OPTIONAL.test(basename(only.path));
    return only && isEmpty ? broken(context, about(only, 'is empty', 'Put its rules back.')) : null;
  },
};
