import { scriptsOf } from '../../probe/anatomy/anatomy.ts';
import { broken, works } from '../breakage.ts';
import type { Rule } from '../rule.ts';
import { code } from '../wording.ts';

export const shebangMissing: Rule = {
  id: 'shebang-missing',
  title: 'Script has no #! line',
  helpersToo: true,
  check(context) {
    const isExecForm = context.hook.args !== null;
    const script = scriptsOf(context).find(
      ({ runDirectly, text, language }) =>
        runDirectly &&
        text !== '' &&
        !/^\uFEFF?#!/.test(text) &&
        (isExecForm || language === 'python' || language === 'javascript'),
    );
    if (!script || works(context)) return null;
    return broken(context, {
      cause: `The first line of ${code(script.path)} is no #! (shebang) line, so ${isExecForm ? 'it cannot be started' : 'sh tries to run it as a shell script'}.`,
      remedy: 'Make a line such as `#!/usr/bin/env python3` its very first, or name the interpreter in the command.',
      place: { file: script.path, line: 1 },
    });
  },
};
