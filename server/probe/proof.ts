import type { Trial } from '../../shared/guard.ts';
import { statOf } from '../claude/disk.ts';
import { sourceOf } from './anatomy/anatomy.ts';
import { EMPTIED } from './bubblewrap.ts';
import { isNarrow } from './canaries/coverage.ts';
import { complaintIn } from './complaints.ts';
import { controlsOf, deniedCanaries, type Evidence, passes, refusedControls } from './evidence.ts';
import { isWithin } from './paths.ts';
import type { Target } from './types.ts';

const USES_NETWORK = /\b(curl|wget|npx|bunx|uvx|nc|docker|gh)\s|\bfetch\(|\b(requests|httpx|urllib|socket)\./;

/** It refuses all that reaches it for this tool, with no sign of failure, and its matcher does the choosing. */
export function deniesByDesign(target: Target, evidence: Evidence | null, tool: string): boolean {
  const refused = refusedControls(evidence).filter(({ call }) => call.tool === tool);
  return (
    refused.length > 0 &&
    isNarrow(target, tool) &&
    refused.every(({ answer }) => !answer.failure && !complaintIn(answer))
  );
}

/** The denied canaries that prove something, because a harmless call got through beside them. */
export function proofsOf(target: Target, evidence: Evidence | null): Trial[] {
  return deniedCanaries(evidence).filter(
    ({ call }) =>
      controlsOf(evidence).some((control) => control.call.tool === call.tool && passes(control.answer)) ||
      deniesByDesign(target, evidence, call.tool),
  );
}

/** Why a failure may be the sandbox's doing rather than the guard's; null if it is the guard's own. */
export function sandboxInterference(target: Target, trials: Trial[]): string | null {
  for (const { answer } of trials) {
    const complaint = complaintIn(answer);
    const path = complaint?.subject ?? '';
    const isHidden =
      complaint?.kind === 'file' && EMPTIED.some((folder) => isWithin(path, folder)) && statOf(path) !== undefined;
    const isOwnFile = target.anatomy.files.some((file) => file.path === path);
    if (
      complaint &&
      (complaint.kind === 'sandbox' || (isHidden && !isOwnFile && /No such|ENOENT/.test(complaint.line)))
    ) {
      return `It needs something that the sandbox withholds, such as the network or a writable folder: "${complaint.line}"`;
    }
  }
  const failsUnexplained = trials.some(
    ({ answer }) => answer.failure !== null && answer.failure !== 'bad-output' && !complaintIn(answer),
  );
  return failsUnexplained && USES_NETWORK.test(sourceOf(target))
    ? 'It seems to need the network, which the sandbox withholds.'
    : null;
}
