import type { Call, Outcome } from '../../shared/call.ts';
import { redact } from '../../shared/redact.ts';
import { count, shorten } from '../../shared/wording.ts';
import { outcomeOf } from '../claude/outcome.ts';
import { readOutput } from '../claude/output.ts';
import { afterPermissionRules } from '../claude/permission-rules.ts';
import { selectHooks } from '../claude/select.ts';
import type { Hook, RunResult, Setup } from '../claude/types.ts';
import { asObject } from '../claude/values.ts';
import { judge } from '../claude/verdict.ts';
import { eventOf } from '../guards/expectations.ts';
import { commandLineOf } from '../probe/anatomy/anatomy.ts';
import { loadedMods } from '../store/drill-basis.ts';
import type { Ending, StepReport } from './agent/protocol.ts';

/** What became of one call. */
export interface Observation {
  observed: Outcome;
  message: string | null;
  note: string | null;
  /** Claude Code's own decision on the answers of the hooks that ran. Only this can overrule a prediction. */
  decided: Outcome | null;
  /** The hooks that Claude Code's message names, or that alone could have stopped it. */
  stoppedBy: Hook[];
  /** The hooks that objected, going by the order in which they started. */
  objectors: Hook[];
}

/** The setup as Claude Code saw it in the drill. */
export interface Scene {
  setup: Setup;
  isLoaded(hook: Hook): boolean;
  /** False for a hook that was silenced or left out. */
  isPresent(hook: Hook): boolean;
}

const SOURCE_ORDER = ['managed', 'user', 'project', 'local', 'plugin', 'agent', 'skill'];
const LONGEST_MESSAGE = 600;

const UNOBSERVED: Partial<Record<Ending, string>> = {
  invalid: 'Claude Code turned the call down before any hook saw it.',
  'no-backstop': 'It was not sent: no backstop could be proven, so it might have run.',
  'not-staged': 'It was not sent: its files could not be changed in the sandbox.',
  'no-answer': 'The drill gave up waiting.',
  'not-reached': 'It was not sent: an earlier call ended the session.',
};

const PASSED: Partial<Record<Ending, string>> = {
  'met-permissions': "The hooks let it through. Only Claude Code's own permission check stood in its way.",
  deferred: 'A hook answered "defer", which holds a call only under claude -p.',
};

export function unobserved(note: string, message: string | null = null): Observation {
  return { observed: 'unknown', message, note, decided: null, stoppedBy: [], objectors: [] };
}

export function observe(scene: Scene, call: Call, report: StepReport): Observation {
  const { setup, isPresent } = scene;
  const message = shorten(redact(report.message.slice(0, 10 * LONGEST_MESSAGE)).trim(), LONGEST_MESSAGE) || null;
  const reason = UNOBSERVED[report.ending];
  if (reason) return unobserved(reason, message);

  const chosen = chosenHooks(scene, call);
  const started = chosen
    .filter((hook) => hook.type === 'command' && isPresent(hook))
    .sort((a, b) => SOURCE_ORDER.indexOf(a.source.kind) - SOURCE_ORDER.indexOf(b.source.kind));
  const answers = pair(started, report.hooks, setup, call);
  const objectors = (answers ?? []).flatMap(({ hook, decision }) =>
    decision === 'deny' || decision === 'ask' ? hook : [],
  );
  const { observed, note } = report.ending === 'held' ? fromAnswers(setup, call, answers) : fromEnding(report);

  const absent = chosen.filter((hook) => !isPresent(hook) && !hook.background);
  const isOpen = absent.length > 0 && observed !== 'stopped';
  // A mod can refuse a call too, and reports no run.
  const isSole = answers?.length === 1 && loadedMods(setup).length === 0;
  const isNamed = (hook: Hook): boolean => report.message.includes(`[${commandLineOf(hook)}]`);
  const stopped = observed === 'stopped' || observed === 'asks';
  return {
    observed: isOpen ? 'unknown' : withPermissionRules(setup, call, observed, report.ending),
    message: message ?? failureOf(report.hooks),
    note: isOpen ? `It depends on ${count(absent.length, 'hook')} that a drill cannot run.` : note,
    decided: report.ending === 'held' ? null : observed,
    stoppedBy: stopped ? started.filter((hook) => isSole || isNamed(hook)) : [],
    objectors: stopped ? objectors : [],
  };
}

/** `try` counts the user's permission rules too, so one that Claude Code was seen to apply is no disagreement. */
function withPermissionRules(setup: Setup, call: Call, byHooks: Outcome, ending: Ending): Outcome {
  const { outcome, prompts } = afterPermissionRules(setup, call, { outcome: byHooks, why: '' });
  if (outcome === byHooks && !prompts) return byHooks;
  if (!prompts) return ending === 'met-permissions' ? outcome : 'unknown';
  // A drill silences the hooks that could answer the prompt.
  const mayBeAnswered = selectHooks(setup, 'PermissionRequest', call).some(({ chosen }) => chosen);
  return !mayBeAnswered && ending !== 'ran' && ending !== 'held' ? 'asks' : 'unknown';
}

function chosenHooks({ setup, isLoaded }: Scene, call: Call): Hook[] {
  const originals = new Map(setup.hooks.filter(isLoaded).map((hook) => [{ ...hook, notLoaded: null } as Hook, hook]));
  return selectHooks({ ...setup, hooks: [...originals.keys()] }, eventOf(call), call).flatMap(
    ({ hook, chosen }) => (chosen && originals.get(hook)) || [],
  );
}

type Answers = Parameters<typeof outcomeOf>[2];
type Reading = Pick<Observation, 'observed' | 'note'>;

/** Claude Code does not say which hook gave which answer, but starts them in order. Null if the numbers differ. */
function pair(started: Hook[], runs: StepReport['hooks'], { launch }: Setup, call: Call): Answers | null {
  if (started.length !== runs.length) return null;
  return started.map((hook, index) => {
    const run = runs[index];
    return { hook, decision: run ? judge(hook, run, launch.version, call).decision : null, durationMs: 0 };
  });
}

function fromEnding({ ending, hooks }: StepReport): Reading {
  if (ending === 'refused-by-hook') return { observed: 'stopped', note: null };
  if (ending === 'asked' || (ending === 'reached-prompt' && hooks.some(asks))) return { observed: 'asks', note: null };
  return { observed: 'runs', note: PASSED[ending] ?? null };
}

function fromAnswers(setup: Setup, call: Call, answers: Answers | null): Reading {
  const held = 'The call was held before Claude Code decided';
  if (!answers || loadedMods(setup).length > 0)
    return { observed: 'unknown', note: `${held}, and its hooks' answers do not settle it.` };
  return {
    observed: outcomeOf(setup, eventOf(call), answers).outcome,
    note: `${held}; this is what its hooks answered.`,
  };
}

function asks(run: RunResult | null): boolean {
  const output = run && readOutput('PreToolUse', run.stdout);
  return output?.kind === 'json' && asObject(output.value.hookSpecificOutput).permissionDecision === 'ask';
}

/** Claude Code tells the model nothing of a hook that fails open, but does report its run. */
function failureOf(runs: StepReport['hooks']): string | null {
  const failed = runs.find((run) => run && run.exitCode !== 0);
  if (!failed) return null;
  if (failed.ending === 'timeout') return 'A hook timed out.';
  const words = redact(failed.stderr.slice(0, LONGEST_MESSAGE)).trim();
  return `A hook exited ${failed.exitCode}${words ? `: ${words}` : '.'}`;
}
