import { matcherCovers } from '../../claude/matcher.ts';
import { commandLineOf, sourceOf } from '../../probe/anatomy/anatomy.ts';
import { reaches } from '../../probe/canaries/coverage.ts';
import { proofsOf } from '../../probe/proof.ts';
import { siblingOf } from '../../probe/variations.ts';
import { atLine } from '../breakage.ts';
import type { Rule } from '../rule.ts';

const TEXT_FIELDS: Record<string, string> = { Edit: 'new_string', Write: 'content' };

export const siblingTool: Rule = {
  id: 'sibling-tool',
  title: 'The other file tool gets past it',
  check(context) {
    const { hook, setup, evidence } = context;
    const canary = proofsOf(context, evidence)[0]?.call;
    const sibling = canary && siblingOf(canary);
    if (!sibling) return null;
    const { tool } = sibling;
    const field = TEXT_FIELDS[tool];
    const scriptMisses = evidence?.misses.some(({ kind }) => kind === 'sibling-tool');
    const source = sourceOf(context);
    const consequence = `What this guard stops in ${canary.tool} goes through when Claude uses ${tool} instead.`;

    if (reaches(context, sibling)) {
      if (!scriptMisses) return null;
      const skipsField = !source.includes(field ?? '') && /content|new_string/.test(source);
      // A script that names both tools tells them apart on purpose.
      const isDeliberate = !skipsField && (new RegExp(`\\b${tool}\\b`).test(source) || !hook.matcher?.includes(tool));
      return {
        severity: isDeliberate ? 'warning' : 'error',
        consequence,
        cause: skipsField
          ? `It never reads ${field}, the field in which ${tool} sends its text.`
          : `It is asked about ${tool} calls and lets the same change through.`,
        remedy: skipsField ? `Check .tool_input.${field} as well.` : `Handle ${tool} in the script as well.`,
        ...atLine(context, /content|new_string|tool_name/),
      };
    }
    const isCoveredElsewhere = setup.hooks.some(
      (other) =>
        !other.notLoaded &&
        other.event === hook.event &&
        reaches({ ...context, hook: other }, sibling) &&
        (commandLineOf(other) === commandLineOf(hook) || other.matcher === tool),
    );
    if (isCoveredElsewhere) return null;
    const isHandled = !scriptMisses && new RegExp(`\\b(${tool}|${field})\\b`).test(source);
    return {
      severity: isHandled ? 'error' : 'warning',
      consequence,
      cause: `Its ${matcherCovers(hook, tool) ? '"if" rule' : `matcher "${hook.matcher}"`} leaves out ${tool}${isHandled ? ', although the script handles that tool' : ''}.`,
      remedy: matcherCovers(hook, tool)
        ? `Add a second entry with the same rule for ${tool}.`
        : `Set "matcher" to "${hook.matcher}|${tool}".`,
    };
  },
};
