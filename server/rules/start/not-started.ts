import { refusalToStart } from '../../probe/prediction.ts';
import { broken } from '../breakage.ts';
import type { Rule } from '../rule.ts';

export const notStarted: Rule = {
  id: 'not-started',
  title: 'Claude Code will not start it',
  helpersToo: true,
  check(context) {
    const refusal = refusalToStart(context);
    if (!refusal) return null;
    const remedy =
      context.hook.type === 'http'
        ? 'Add its URL to "allowedHttpHookUrls".'
        : 'Replace the placeholder with a path under $CLAUDE_PROJECT_DIR, or save a value for it.';
    return broken(context, { cause: `Claude Code does not start this hook. ${refusal}`, remedy });
  },
};
