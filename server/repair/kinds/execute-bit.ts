import { basename, dirname } from 'node:path';
import { lacksBitInGit } from '../../rules/start/git-mode.ts';
import { scriptNotExecutable } from '../../rules/start/script-not-executable.ts';
import type { Kind } from '../proposal.ts';
import { scriptRepair } from '../script-repair.ts';

export const executeBit: Kind = scriptRepair({
  id: 'execute-bit',
  rule: scriptNotExecutable,
  title: (path) => `Make ${basename(path)} executable`,
  // For those who may read it, and no others.
  change: ({ mode }) => ({ mode: mode | ((mode & 0o444) >> 2) }),
  note: (path) =>
    lacksBitInGit(path)
      ? `git's index lacks the execute bit too, so a fresh clone would lose it again. Run \`git update-index --chmod=+x ${basename(path)}\` in ${dirname(path)}, and commit.`
      : null,
});
