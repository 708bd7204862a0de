import type { Step } from './protocol.ts';

/**
 * What keeps a call from running. Each begins with a hook callback that Claude Code waits for.
 * - `shell`: the callback lets go, and Bash is an inert script. Claude Code decides all by itself.
 * - `prompt`: the callback answers "ask", and the prompt is refused. Only a hook's refusal comes before it.
 * - `hold`: the callback is never answered, and the turn is interrupted. Claude Code decides nothing.
 */
export type Backstop = 'shell' | 'prompt' | 'hold';

/** The most telling backstop that is sure to hold for this call, of those seen to work in this process. */
export function chooseBackstop(
  { call, harmless }: Pick<Step, 'call' | 'harmless'>,
  proven: ReadonlySet<Backstop>,
  hasMods: boolean,
): Backstop | null {
  if (call.tool === 'Bash' && (harmless || proven.has('shell'))) return 'shell';
  // A mod can approve a call in place of the prompt.
  if (proven.has('prompt') && !hasMods) return 'prompt';
  return proven.has('hold') ? 'hold' : null;
}
