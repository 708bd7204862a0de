import type { Call } from '../../shared/call.ts';
import { redact } from '../../shared/redact.ts';
import type { Hook, Setup } from '../claude/types.ts';
import { eventOf } from '../guards/expectations.ts';
import type { Inventory } from '../guards/types.ts';
import type { DrilledEvent, SessionReport } from './agent/protocol.ts';
import { isCopied } from './copy-stage.ts';
import { type Listing, readListing } from './listing.ts';
import { type Observation, observe, type Scene, unobserved } from './observe.ts';
import { isHarmless, type Plan, type PlannedCall, type PlannedRemoval } from './plan.ts';
import { modeOf, runSteps, type Stage, stepFor } from './stage.ts';

type Item = PlannedCall | PlannedRemoval;

export interface Performance {
  listing: Listing | null;
  observationOf(item: Item): Observation;
}

/** The items that one Claude Code process takes. */
interface Batch {
  event: DrilledEvent;
  items: Item[];
}

const NOT_SENT = 'It was not sent: without the full sandbox, a drill sends harmless calls only.';

/** Puts the plan to Claude Code. Throws if it does not start, unless that was foreseen. */
export async function perform(stage: Stage, inventory: Inventory, plan: Plan): Promise<Performance> {
  const observations = new Map<Item, Observation>();
  const isCopy = modeOf(stage) === 'copy';
  let listing: Listing | null = null;
  for (const [index, batch] of batchesOf(plan, isCopy).entries()) {
    const report = await runBatch(stage, inventory, batch);
    if (index === 0 && !isCopy && 'steps' in report)
      listing = readListing(report.listing, inventory.setup, batch.event);
    const scene = sceneOf(inventory.setup, listing, isCopy);
    for (const [position, item] of batch.items.entries()) {
      const step = 'steps' in report ? report.steps[position] : undefined;
      if (step) observations.set(item, observe(scene, item.call, step));
      else if ('refusal' in report) observations.set(item, refused(report.refusal));
    }
  }
  return { listing, observationOf: (item) => observations.get(item) ?? unobserved(NOT_SENT) };
}

/** The first batch is always run, for its list of hooks. On a copy, each missing script needs settings of its own. */
function batchesOf({ calls, removals }: Plan, isCopy: boolean): Batch[] {
  const maySend = ({ call }: { call: Call }): boolean => !isCopy || isHarmless(call);
  const together = [...calls, ...(isCopy ? [] : removals)].filter(maySend);
  const alone = isCopy ? removals.filter((removal) => maySend(removal) && isCopied(removal.subject.hook)) : [];
  const itemsOf = (event: DrilledEvent): Batch => ({
    event,
    items: together.filter(({ call }) => eventOf(call) === event),
  });
  return [
    itemsOf('PreToolUse'),
    ...[itemsOf('UserPromptSubmit')].filter(({ items }) => items.length > 0),
    ...alone.map((removal) => ({ event: removal.subject.hook.event as DrilledEvent, items: [removal] })),
  ];
}

async function runBatch(
  stage: Stage,
  inventory: Inventory,
  { event, items }: Batch,
): Promise<SessionReport | { refusal: string }> {
  // On a copy the real script must stay where it is, so the command is pointed elsewhere.
  const isCopy = modeOf(stage) === 'copy';
  const steps = items.map((item) =>
    stepFor(inventory, item.call, 'script' in item && !isCopy ? item.script.path : null),
  );
  const removal = isCopy ? items.find((item) => 'script' in item) : undefined;
  const misdirection = removal ? { hook: removal.subject.hook, script: removal.script } : null;
  const report = await runSteps(stage, inventory, event, steps, misdirection);
  if (!('error' in report)) return report;
  const words = `Claude Code ${redact(report.error)}`;
  if (report.exited && inventory.setup.problems.some(({ code }) => code === 'refuses-to-start'))
    return { refusal: words };
  throw new Error(`${words}${report.exited ? '' : '. It was ended. On a busy machine, allow more with --timeout.'}`);
}

function refused(message: string): Observation {
  return { ...unobserved('Claude Code refuses to start, so nothing runs.', message), observed: 'stopped' };
}

/** Where Claude Code's list contradicts what was predicted to load, the list counts. */
function sceneOf(setup: Setup, listing: Listing | null, isCopy: boolean): Scene {
  return {
    setup,
    isLoaded: (hook: Hook) => (hook.notLoaded ? (listing?.loads(hook) ?? false) : !listing?.dropped(hook)),
    isPresent: (hook) =>
      isCopy ? hook.type === 'command' && isCopied(hook) : hook.type === 'command' || hook.type === 'mod',
  };
}
