import { atLine, leaks, mentionOf } from '../breakage.ts';
import type { Rule } from '../rule.ts';
import { relativeScript } from '../start/relative-path.ts';
import { quoteCall } from '../wording.ts';

export const dependsOnFolder: Rule = {
  id: 'depends-on-folder',
  title: 'It works only from the project root',
  check(context) {
    const { evidence, anatomy } = context;
    const fromSubfolder = relativeScript(context)
      ? undefined
      : evidence?.misses.find(({ kind }) => kind === 'subfolder');
    const call =
      evidence?.experiment?.misconception === 'project-root' ? evidence.experiment.call : fromSubfolder?.call;
    if (!call) return null;
    const relative = anatomy.files.find(({ use, written }) => use !== 'script' && /^["']?[\w.]/.test(written));
    return leaks({
      cause: `It denies ${quoteCall(call)} only when its working folder is the project's root, and not in a subfolder: it looks up ${relative ? `its rules (${relative.written})` : 'a file'} relative to the current directory.`,
      remedy: "Build the path from the script's own folder, or from the top of the repository.",
      ...(relative && atLine(context, mentionOf(relative.written))),
    });
  },
};
