import { atLine } from '../breakage.ts';
import { experimentRule } from '../experiment-rule.ts';

export const comparesRelativePath = experimentRule(
  'compares-relative-path',
  'It compares a relative path',
  ['relative-path'],
  (context) => ({
    cause:
      'It compares file_path with a relative name or an unexpanded ~, but Claude Code always sends an absolute path.',
    remedy: 'Make the path relative to $CLAUDE_PROJECT_DIR before comparing, or compare its ending.',
    ...atLine(context, /file_path/),
  }),
);
