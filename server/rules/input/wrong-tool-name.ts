import { mistakenToolName } from '../../probe/experiments/offers.ts';
import { atLine } from '../breakage.ts';
import { experimentRule } from '../experiment-rule.ts';

export const wrongToolName = experimentRule(
  'wrong-tool-name',
  'It expects another tool name',
  ['tool-name'],
  (context) => {
    const tool = context.evidence?.experiment?.call.tool ?? '';
    const name = mistakenToolName(context, tool);
    return {
      cause: `It compares tool_name with "${name}", but Claude Code sends "${tool}", and names are exact and case-sensitive.`,
      remedy: `Compare it with "${tool}".`,
      ...atLine(context, new RegExp(`["' ]${name}["')]`), (line) => line.replace(new RegExp(`\\b${name}\\b`), tool)),
    };
  },
);
