import { basename } from 'node:path';
import type { Answer } from '../../shared/guard.ts';
import { realPathOf } from '../claude/disk.ts';
import { httpRequestOf, whyNotStarted } from '../claude/invocation.ts';
import { scriptsOf } from './anatomy/anatomy.ts';
import { imagine } from './ask.ts';
import type { HookFile, Target } from './types.ts';

/** These exit 2 when their script is missing, which Claude Code takes for a deny. */
const EXIT_2_WITHOUT_SCRIPT = /^(python[\d.]*|uv|perl|dash)$/;

/** Why Claude Code would not even try to start the hook. */
export function refusalToStart({ hook, setup }: Target): string | null {
  if (hook.type !== 'http') return hook.type === 'command' ? whyNotStarted(hook, setup) : null;
  const request = httpRequestOf(hook, setup);
  return 'cannotStart' in request ? request.cannotStart : null;
}

export function hasBrokenShebang({ runDirectly, text }: HookFile): boolean {
  return runDirectly && /^#!(?!.* -S).*\r\n/.test(text);
}

/** The answer to every call, where it is certain without a probe because the hook cannot start. */
export function certainAnswer(target: Target): Answer | null {
  const refusal = refusalToStart(target);
  if (refusal) return imagine(target, { ending: 'cannot-start', stderr: refusal });
  const { plain, programs } = target.anatomy;
  if (!plain) return null;
  const [script] = scriptsOf(target);
  const exits = (exitCode: number, stderr: string): Answer => imagine(target, { exitCode, stderr });

  const absent = programs.find(({ path, namedIn }) => path === null && namedIn === null);
  if (absent && absent === programs[0]) return exits(127, `${absent.name}: not found`);
  if (script?.error === 'ENOENT') {
    const interpreter = programs.find(({ name }) => name === script.interpreter)?.path ?? '';
    const isTakenForDeny = [interpreter, realPathOf(interpreter)].some((path) =>
      EXIT_2_WITHOUT_SCRIPT.test(basename(path)),
    );
    return exits(isTakenForDeny ? 2 : 127, `${script.path}: No such file or directory`);
  }
  if (script?.runDirectly && !script.executable) return exits(126, `${script.path}: Permission denied`);
  return script && hasBrokenShebang(script) ? exits(127, `${script.path}: not found`) : null;
}
