import { atLine } from '../breakage.ts';
import { experimentRule } from '../experiment-rule.ts';

export const wrongField = experimentRule(
  'wrong-field',
  'It reads the wrong field of its input',
  ['input-in-other-field'],
  (context) => {
    const { tool = '', input = {} } = context.evidence?.experiment?.call ?? {};
    const fields = Object.keys(input).map((field) =>
      tool === context.hook.event ? `.${field}` : `.tool_input.${field}`,
    );
    return {
      cause: `It reads a field that its input does not have: the call is in ${fields.slice(0, 3).join(', ')}, and the tool's name in .tool_name.`,
      remedy: `Read ${fields[0]} instead.`,
      ...atLine(context, /\bjq\b|\.get\(|\[["']\w+["']\]/),
    };
  },
);
