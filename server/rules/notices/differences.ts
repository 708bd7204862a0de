import type { Notice } from '../../../shared/notice.ts';
import { controlsOf, deniedCanaries } from '../../probe/evidence.ts';
import type { NoticeContext } from './context.ts';

export interface Difference {
  cause: string;
  remedy: string;
}

const NOT_FOUND =
  /(?:^|: )['‘]?([\w.+-]+)['’]?: (?:(?:command )?not found|No such file or directory)$|posix_spawn '([\w.+-]+)'/m;

/** How the session in which a guard failed differs from the probe in which it worked. Empty if it fails there too. */
export function differences(context: NoticeContext, notice: Notice): Difference[] {
  const { evidence, setup, anatomy } = context;
  const trials = [...controlsOf(evidence), ...deniedCanaries(evidence)];
  if (!evidence || trials.length === 0 || trials.some(({ answer }) => answer.failure)) return [];
  const { folder, path } = evidence.circumstances;
  const { version } = setup.launch;
  const found: Difference[] = [];
  const missing = NOT_FOUND.exec(notice.detail)?.slice(1).find(Boolean);
  if (missing) {
    const place = anatomy.programs.find(({ name }) => name === missing)?.path;
    found.push({
      cause: `Claude Code's PATH has no \`${missing}\`, while the probe's ${place ? `has it at \`${place}\`` : `is \`${path}\``}.`,
      remedy: `Name \`${missing}\` by its full path, or set PATH under "env" in the settings. An editor often starts Claude Code with a shorter PATH than a shell.`,
    });
  }
  if (notice.cwd && notice.cwd !== folder) {
    found.push({
      cause: `The session was in the folder \`${notice.cwd}\`, and the probe in \`${folder}\`.`,
      remedy: 'Begin every path in the hook with "$CLAUDE_PROJECT_DIR", which stays the same after a `cd`.',
    });
  }
  if (notice.version && version && notice.version !== version) {
    found.push({
      cause: `The session ran version ${notice.version} of Claude Code, and the probe stood for ${version}.`,
      remedy: 'Update that copy of Claude Code, and restart its sessions.',
    });
  }
  if (found.length > 0) return found;
  return [
    {
      cause: `Folder and version are the same, which leaves the call itself or Claude Code's environment, such as its PATH. The probe's is \`${path}\`.`,
      remedy: 'Show the guard that call with `guardwatch try`, adding `--env PATH=...` as Claude Code has it.',
    },
  ];
}
