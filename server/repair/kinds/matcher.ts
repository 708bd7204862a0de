import { groupsOf } from '../../../shared/group-by.ts';
import { isWorking } from '../../../shared/states.ts';
import { parseRule } from '../../claude/condition.ts';
import { matcherCovers } from '../../claude/matcher.ts';
import type { Hook } from '../../claude/types.ts';
import { matcherNeverMatches, toolsMissedBy } from '../../rules/loading/matcher-never-matches.ts';
import { foundBy, type HookProblem, type Kind, type Proposal } from '../proposal.ts';
import { standingIn } from '../scene.ts';
import { groupPathOf, setKeys, setOptions } from '../settings-edit.ts';

const MCP_SERVER = /^mcp__(?!.*__.)[\w-]+$/;
const BETWEEN_ALTERNATIVES = /[|,](?![^(]*\))/;

/** Corrects each alternative by itself. One that is right, or that only its author can judge, stays as it is. */
function spelledRight(hook: Hook): string {
  const written = hook.matcher ?? '';
  if (/^[\s*]+$/.test(written)) return '*';
  const missed = toolsMissedBy(hook);
  const alternatives = written.split(BETWEEN_ALTERNATIVES).flatMap((part) => {
    const matcher = part.trim();
    if (MCP_SERVER.test(matcher)) return `${matcher.replace(/__$/, '')}__.*`;
    const meant = toolsMissedBy({ ...hook, matcher }).filter((tool) => missed.includes(tool));
    const isPartlyRight = matcher
      .match(/\w+/g)
      ?.some((word) => word !== matcher && matcherCovers({ ...hook, matcher }, word));
    return meant.length > 0 && !isPartlyRight ? meant : matcher || [];
  });
  const matcher = alternatives.join('|');
  return [...new Set([...alternatives, ...missed.filter((tool) => !matcherCovers({ ...hook, matcher }, tool))])].join(
    '|',
  );
}

function proposalsFor(answers: [HookProblem, ...HookProblem[]]): Proposal[] {
  const { hook } = answers[0].standing;
  const matcher = spelledRight(hook);
  if (!matcher || matcher === hook.matcher) return [];
  const plain: Proposal = {
    title: `Change the matcher "${hook.matcher}" to "${matcher}"`,
    answers,
    edits: [setKeys(hook.source.file, groupPathOf(hook), { matcher })],
    demand(after) {
      const unmatched = foundBy(after, matcherNeverMatches).find(
        ({ standing }) => standing.id === answers[0].standing.id,
      );
      return unmatched ? { id: null, reason: unmatched.finding.cause } : null;
    },
  };
  if (!/\w\(/.test(hook.matcher ?? '')) return [plain];

  // A permission rule also narrows the calls. Only a guard that picks out its calls itself can do without that.
  const { pattern } = parseRule(hook.matcher ?? '');
  const hooks = answers.map(({ standing }) => standing.hook);
  const fitsIf =
    pattern && !/[()|]|\.\*/.test(pattern) && !matcher.includes('|') && hooks.every(({ condition }) => !condition);
  const narrowed: Proposal = {
    ...plain,
    title: `${plain.title}, and put its rule in "if"`,
    edits: [...plain.edits, ...hooks.map((each) => setOptions(each, { if: `${matcher}(${pattern})` }))],
  };
  const widened: Proposal = {
    ...plain,
    demand(after) {
      const idle = answers.find(
        ({ standing }) => !isWorking(standingIn(after, standing.id)?.detail.state ?? 'unproven'),
      );
      return idle
        ? { id: idle.standing.id, reason: `${idle.standing.name} would be run for more calls than it was meant for.` }
        : null;
    },
  };
  return fitsIf ? [narrowed] : [widened];
}

export const matcher: Kind = {
  id: 'matcher',
  propose: (scene) =>
    groupsOf(
      foundBy(scene, matcherNeverMatches).filter(({ standing }) => !standing.hook.notLoaded),
      ({ standing: { hook } }) => [hook.source.file, ...groupPathOf(hook)].join('/'),
    ).flatMap(proposalsFor),
};
