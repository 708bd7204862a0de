import { isError } from '../../../shared/guard.ts';
import type { State } from '../../../shared/states.ts';
import type { Overview } from '../../../shared/status.ts';
import { count } from '../../../shared/wording.ts';
import type { Row } from './rows.ts';
import type { Verdict } from './VerdictHeader.tsx';

const be = (amount: number): string => (amount === 1 ? 'is' : 'are');
const they = (amount: number): string => (amount === 1 ? 'it' : 'they');
const verb = (amount: number, plural: string): string => (amount === 1 ? `${plural}s` : plural);

/** The worst news becomes the sentence. It is green only when every guard that is on is, and nothing else is wrong. */
export function verdictOf(rows: Row[], overview: Pick<Overview, 'findings' | 'incidents' | 'loading'>): Verdict {
  const inState = (state: State) => rows.filter(({ worst }) => worst.state === state);
  const off = inState('off').length;
  const total = rows.length - off;
  const probing = inState('unproven').filter(({ worst }) => worst.probing).length;
  const unproven = inState('unproven').length - probing;
  const unguarded = inState('unguarded').length;
  const lockedOut = inState('locked-out').length;
  const atRisk = inState('at-risk').length;
  const safe = inState('protected').length;
  const errors = overview.findings.filter(isError);
  const problems = new Set(errors.map(({ causeId }) => causeId)).size;
  const incidents = unguarded + lockedOut + problems > 0 ? 0 : overview.incidents.filter(({ open }) => open).length;

  const news: [amount: number, tone: State, say: (guards: string, amount: number) => string][] = [
    [unguarded, 'unguarded', (guards, n) => `${guards} ${be(n)} letting calls through`],
    [lockedOut, 'locked-out', (guards, n) => `${guards} ${be(n)} refusing even harmless calls`],
    [problems, 'unguarded', (_, n) => `${count(n, 'problem')} in your set-up ${verb(n, 'need')} fixing`],
    [incidents, 'unguarded', (_, n) => `${count(n, 'incident')} ${verb(n, 'need')} your attention`],
    [Number(overview.loading), 'unproven', () => 'Still reading your projects'],
    [probing, 'unproven', (guards, n) => `${guards} ${be(n)} being probed`],
    [
      atRisk,
      'at-risk',
      (guards, n) => `${guards} ${verb(n, 'work')} today, but could let calls through if ${they(n)} broke`,
    ],
    [unproven, 'unproven', (guards, n) => `${guards} ${be(n)} yet to be proven`],
    [safe, 'protected', (guards, n) => `${guards} ${verb(n, 'work')}, and would refuse calls if ${they(n)} broke`],
    [Number(rows.length === 0), 'unproven', () => 'No guard is checking what Claude Code does'],
    [off, 'off', (_, n) => `${count(n, 'guard')} ${be(n)} turned off`],
  ];
  const [worst, ...rest] = news.filter(([amount]) => amount > 0);
  const [amount, tone, say] = worst as (typeof news)[number];
  return {
    tone,
    sentence: say(share(amount, total), amount),
    details: rest.slice(0, 2).map(([amount, , say]) => `${say(count(amount, 'guard'), amount)}.`),
  };
}

function share(amount: number, total: number): string {
  if (amount < total) return `${amount} of ${total} guards`;
  return total === 1 ? 'Your guard' : total === 2 ? 'Both guards' : `All ${total} guards`;
}
