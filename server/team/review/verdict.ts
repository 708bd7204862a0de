import type { State } from '../../../shared/states.ts';
import type { MachineStatus, Review, TeamMachine, Verdict } from '../../../shared/team.ts';
import { listed } from '../../../shared/team-wording.ts';
import { count } from '../../../shared/wording.ts';

type Facts = Pick<Review, 'machines' | 'breaches' | 'skipped'>;
type Statement = [tone: State, sentence: string];

/** The worst thing that is true, then the next few. It is green only when there is nothing else to say. */
export function verdictOf(facts: Facts): Verdict {
  const [worst, ...rest] = statements(facts);
  const [tone, sentence] = worst ?? ['protected', `Every guard is protected on ${on(facts.machines, facts.machines)}.`];
  return { tone, sentence, detail: rest.map(([, text]) => text).join(' ') };
}

function* statements({ machines, breaches, skipped }: Facts): Generator<Statement> {
  const having = (status: MachineStatus): TeamMachine[] => machines.filter((machine) => machine.status === status);
  const withGuards = (state: State): TeamMachine[] =>
    having('failing').filter((machine) => machine.guards.some((guard) => guard.state === state));
  const [open, closed] = [withGuards('unguarded'), withGuards('locked-out')];
  const otherwise = having('failing').filter((machine) => !open.includes(machine) && !closed.includes(machine));
  const groups: [State, TeamMachine[], (where: string) => string][] = [
    ['unguarded', open, (where) => `Calls are getting past guards on ${where}.`],
    ['locked-out', closed, (where) => `A broken guard is refusing harmless calls on ${where}.`],
    ['unguarded', otherwise, (where) => `Hooks are not doing what is expected of them on ${where}.`],
  ];
  const say = function* (list: typeof groups): Generator<Statement> {
    for (const [tone, some, words] of list) if (some.length > 0) yield [tone, words(on(some, machines))];
  };
  yield* say(groups);
  if (breaches.length > 0) yield ['unguarded', `The policy has ${count(breaches.length, 'breach', 'breaches')}.`];
  if (machines.length === 0) yield ['unproven', 'No machine has shared a report here yet.'];
  yield* say([
    ['unproven', having('not-heard-from'), (where) => `Not heard from ${where}.`],
    ['unproven', having('no-guards'), (where) => `No guard is in use on ${where}.`],
  ]);
  const unread = skipped.filter((file) => !file.isCopy).length;
  if (unread > 0) yield ['unproven', `${count(unread, 'file')} could not be read, so a machine may be left out.`];
  yield* say([
    ['unproven', having('unproven'), (where) => `Some guards are not proven on ${where}.`],
    [
      'at-risk',
      having('at-risk'),
      (where) => `Guards work on ${where}, but some would let calls through if they broke.`,
    ],
  ]);
  const lacking = machines.filter((machine) => machine.lacks.length > 0);
  yield* say([['at-risk', lacking, (where) => `A guard that others have is missing on ${where}.`]]);
}

function on(some: TeamMachine[], all: TeamMachine[]): string {
  if (some.length === all.length && all.length > 1)
    return all.length === 2 ? 'both machines' : `all ${all.length} machines`;
  return some.length <= 2 ? listed(some.map((machine) => machine.label)) : `${some.length} of ${all.length} machines`;
}
