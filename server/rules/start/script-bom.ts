import { broken, works } from '../breakage.ts';
import type { Rule } from '../rule.ts';
import { code } from '../wording.ts';

export const scriptBom: Rule = {
  id: 'script-bom',
  title: 'Script starts with a byte order mark',
  helpersToo: true,
  check(context) {
    const script = context.anatomy.files.find(({ runDirectly, text }) => runDirectly && text.startsWith('\uFEFF#!'));
    if (!script) return null;
    const details = {
      cause: `${code(script.path)} starts with a byte order mark (BOM), which hides its #! line, so the interpreter named there does not run it.`,
      remedy: 'Save it as UTF-8 without a BOM.',
      place: { file: script.path, line: 1 },
    };
    return works(context)
      ? { severity: 'warning', consequence: 'This guard works only as long as plain sh can run it.', ...details }
      : broken(context, details);
  },
};
