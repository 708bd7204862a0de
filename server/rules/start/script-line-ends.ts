import { hasBrokenShebang } from '../../probe/prediction.ts';
import { broken, works } from '../breakage.ts';
import type { Rule } from '../rule.ts';
import { code } from '../wording.ts';

export const scriptLineEnds: Rule = {
  id: 'script-line-ends',
  title: 'Script has Windows line endings',
  helpersToo: true,
  check(context) {
    const script = context.anatomy.files.find(
      (file) =>
        hasBrokenShebang(file) ||
        (file.use !== 'rules' && file.language === 'shell' && /^[^#\n]*\S\r$/m.test(file.text)),
    );
    if (!script || works(context)) return null;
    const effect = hasBrokenShebang(script)
      ? 'its #! line names an interpreter that does not exist'
      : 'the shell misreads every line';
    return broken(context, {
      cause: `${code(script.path)} is saved with Windows line endings (CRLF), so ${effect}.`,
      remedy: 'Save it with LF line endings, and add `*.sh text eol=lf` to .gitattributes to keep them.',
      place: { file: script.path, line: 1 },
    });
  },
};
