import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { SECOND } from '../../../shared/time.ts';
import { asEntity, fit, type Message } from '../message.ts';
import type { Failure } from './post.ts';

const BODY_LIMIT = 1000;
const NO_PROGRAM = '`notify-send` is not installed. It comes with the package `libnotify-bin` or `libnotify`.';
const NO_SESSION = 'There is no desktop session to show it in.';

/** Why no notification could be shown, as far as that can be told without trying. */
export function desktopProblem(): string | null {
  if (process.platform === 'darwin') return null;
  const { PATH = '', DBUS_SESSION_BUS_ADDRESS, DISPLAY, XDG_RUNTIME_DIR } = process.env;
  if (!PATH.split(delimiter).some((folder) => existsSync(join(folder, 'notify-send')))) return NO_PROGRAM;
  const hasBus = DBUS_SESSION_BUS_ADDRESS || DISPLAY || (XDG_RUNTIME_DIR && existsSync(join(XDG_RUNTIME_DIR, 'bus')));
  return hasBus ? null : NO_SESSION;
}

/** The text goes in as arguments, never through a shell or into a script. */
export function desktopCommand({ title, lines, urgent }: Message, platform: NodeJS.Platform): [string, string[]] {
  const body = lines.join('\n');
  if (platform === 'darwin') {
    const script = ['on run argv', 'display notification (item 2 of argv) with title (item 1 of argv)', 'end run'];
    return ['osascript', [...script.flatMap((line) => ['-e', line]), '--', title, fit(body, BODY_LIMIT)]];
  }
  // The body, unlike the title, is markup, and notify-send reads backslash escapes in it.
  const markup = fit(body, BODY_LIMIT, (character) => (character === '\\' ? '\\\\' : asEntity(character)));
  const look = urgent ? ['--urgency=critical', '--icon=dialog-warning'] : ['--icon=dialog-information'];
  return ['notify-send', ['--app-name=guardwatch', ...look, '--', title, markup]];
}

export async function notifyDesktop(message: Message, stop?: AbortSignal): Promise<Failure | null> {
  try {
    await promisify(execFile)(...desktopCommand(message, process.platform), { timeout: 10 * SECOND, signal: stop });
    return null;
  } catch {
    const problem = desktopProblem();
    // At login, the service that shows notifications may start after the daemon.
    return problem ? { verdict: 'refused', problem } : { verdict: 'retry', problem: 'The desktop did not take it.' };
  }
}
