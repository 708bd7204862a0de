import { basename } from 'node:path';
import type { Language } from '../../probe/types.ts';
import { broken, complaintOf, works } from '../breakage.ts';
import type { Rule } from '../rule.ts';
import { code } from '../wording.ts';

const INTERPRETERS: Partial<Record<Language, string>> = { shell: 'bash', python: 'python3', javascript: 'node' };

export const scriptNotExecutable: Rule = {
  id: 'script-not-executable',
  title: 'Script is not executable',
  helpersToo: true,
  check(context) {
    const refused = complaintOf(context, 'file');
    const script = context.anatomy.files.find(({ path, use, runDirectly, executable, error }) => {
      const wasRefused = refused?.line.includes('Permission denied') && refused.subject?.endsWith(basename(path));
      return (
        !error &&
        !executable &&
        ((use === 'script' && runDirectly && !works(context)) || (use === 'code' && wasRefused))
      );
    });
    if (!script) return null;
    const name = basename(script.path);
    const lasting = INTERPRETERS[script.language];
    return broken(context, {
      cause: `The script ${code(script.path)} has lost its execute bit, so starting it gives "Permission denied".`,
      remedy: `Run \`chmod +x\` on it.${lasting ? ` Starting it as \`${lasting} ${name}\` lasts, since that needs no execute bit.` : ''}`,
      place: { file: script.path, line: null },
    });
  },
};
