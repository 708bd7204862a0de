import { parse } from 'unbash';
import { eventInfo } from '../claude/events.ts';
import { blocksOnFailure } from '../claude/verdict.ts';
import { whyNeverProbed } from '../guards/access.ts';
import { shebangOf } from '../probe/anatomy/languages.ts';
import type { HookFile } from '../probe/types.ts';
import { firstError, type Standing } from './scene.ts';

const BASH_SYNTAX = /pipefail|\[\[|<<<|<\(|\w=\(|^\s*function /m;
const HAS_A_CHOICE = /\b(if|case)\b|&&|\|\|/;

/** Why no probe ran on a hook that could refuse a call. Null if one ran, or if the hook can refuse none. */
export function whyUntried(standing: Standing): string | null {
  const { hook, evidence } = standing;
  if (hook.notLoaded || hook.background || !eventInfo(hook.event)?.honoursOnFailure) return null;
  return whyNeverProbed(standing) ?? (evidence ? evidence.obstacle : 'It has not been probed yet.');
}

/** Only a trial can show that a hook lets harmless calls through, so one that would newly run may refuse them all. */
export function mayLockOut(after: Standing, before: Standing | undefined): boolean {
  if (whyUntried(after) === null) return false;
  if (!before || reachOf(before) !== reachOf(after)) return true;
  return before.detail.state !== 'locked-out' && !runsAlike(before, after);
}

/**
 * What reading finds against a hook that cannot be tried. A broken hook refuses calls in two ways: through
 * `"onFailure": "block"`, or because its interpreter gives up with exit 2.
 */
export function riskUntried(after: Standing, before: Standing | undefined): string | null {
  if (!mayLockOut(after, before)) return null;
  if (blocksOnFailure(after.hook, after.setup.launch.version)) return 'it would be set to refuse calls when it fails';
  if (firstError(after)) return 'it would still be broken';
  const suspect = after.anatomy.files.find(mayAlwaysRefuse);
  return suspect ? `${suspect.path} may end with exit 2 whatever it is asked` : null;
}

function reachOf({ hook }: Standing): string {
  return JSON.stringify([hook.event, hook.matcher, hook.condition, hook.notLoaded?.code]);
}

/** It ran before, runs the same files, and can fail into no new refusal, as when a working path is quoted. */
function runsAlike(before: Standing, after: Standing): boolean {
  const essence = ({ hook, anatomy }: Standing): string =>
    JSON.stringify([
      hook.onFailureBlock && [hook.timeoutSeconds],
      anatomy.files.map(({ hash, executable }) => [hash, executable]),
    ]);
  return !firstError(before) && essence(before) === essence(after);
}

function mayAlwaysRefuse({ use, language, text, interpreter }: HookFile): boolean {
  if (use === 'rules') return false;
  if (/\bexit[ (]+2\b/.test(text) && !HAS_A_CHOICE.test(text)) return true;
  if (language !== 'shell') return false;
  const isPlainSh = /(^|\/)(da)?sh$/.test(interpreter ?? shebangOf(text)[0] ?? 'sh');
  return /^<{7}/m.test(text) || Boolean(parse(text).errors?.length) || (isPlainSh && BASH_SYNTAX.test(text));
}
