import { isBroken, type State } from '../../../shared/states.ts';
import type { MachineStatus, Review, TeamMachine, Verdict } from '../../../shared/team.ts';
import { listed } from '../../../shared/team-wording.ts';
import { count } from '../../../shared/wording.ts';

type Facts = Pick<Review, 'machines' | 'breaches' | 'skipped'>;
type Statement = [tone: State, sentence: string];

/** The worst thing that is true, then the next few. It is green only when there is nothing else to say. */
export function verdictOf(facts: Facts): Verdict {
  const [worst, ...rest] = statements(facts);
  const [tone, sentence] = worst ?? ['protected', `Every guard is protected on ${on(facts.machines, facts.machines)}.`];
  return { tone, sentence: sentence.slice(0, -1), details: rest.map(([, text]) => text) };
}

function* statements({ machines, breaches, skipped }: Facts): Generator<Statement> {
  const having = (status: MachineStatus): TeamMachine[] => machines.filter((machine) => machine.status === status);
  function* say(tone: State, some: TeamMachine[], words: (where: string) => string): Generator<Statement> {
    if (some.length > 0) yield [tone, words(on(some, machines))];
  }
  const failing = having('failing');
  const withGuards = (state: State): TeamMachine[] =>
    failing.filter(({ guards }) => guards.some((guard) => guard.state === state));
  const otherwiseFailing = failing.filter(({ guards }) => !guards.some((guard) => isBroken(guard.state)));
  const unread = skipped.filter((file) => file.mayHideMachine).length;
  const unsettled = machines.filter(
    ({ status, incidents }) =>
      status !== 'failing' && status !== 'not-heard-from' && incidents.some((each) => each.resolvedAt === null),
  );

  yield* say('unguarded', withGuards('unguarded'), (where) => `Calls are getting past guards on ${where}.`);
  yield* say(
    'locked-out',
    withGuards('locked-out'),
    (where) => `A broken guard is refusing harmless calls on ${where}.`,
  );
  yield* say('unguarded', otherwiseFailing, (where) => `Hooks are not doing what is expected of them on ${where}.`);
  if (breaches[0]?.kind === 'unreadable-policy') yield ['unguarded', 'The policy cannot be read.'];
  else if (breaches.length > 0) yield ['unguarded', `The policy has ${count(breaches.length, 'breach', 'breaches')}.`];
  yield* say('unproven', having('not-heard-from'), (where) => `Not heard from ${where}.`);
  if (unread > 0) yield ['unproven', `${count(unread, 'file')} could not be read, so a machine may be left out.`];
  if (machines.length === 0) yield ['unproven', 'There is no report here yet.'];
  yield* say('unproven', having('no-guards'), (where) => `No guard is in use on ${where}.`);
  yield* say('at-risk', having('lacks-guards'), (where) => `A guard that others have is missing on ${where}.`);
  yield* say('at-risk', unsettled, (where) => `An incident is open on ${where}.`);
  yield* say('unproven', having('unproven'), (where) => `Some guards are not proven on ${where}.`);
  yield* say(
    'at-risk',
    having('at-risk'),
    (where) => `Some guards on ${where} work now, but would let calls through if they broke.`,
  );
}

function on(some: TeamMachine[], all: TeamMachine[]): string {
  if (some.length === all.length && all.length > 1)
    return all.length === 2 ? 'both machines' : `all ${all.length} machines`;
  return some.length <= 2 ? listed(some.map((machine) => machine.label)) : `${some.length} of ${all.length} machines`;
}
