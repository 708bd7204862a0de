import { describeRun, keyOf, type NoticeRule } from './context.ts';
import { differences } from './differences.ts';

/** Claude Code's environment is the real one, so what it recorded outranks a passing probe. */
export const failOpenNotice: NoticeRule = {
  id: 'fail-open-notice',
  title: 'It is failing in real sessions',
  check(context) {
    const { run } = context.notices;
    if (!run?.recent || run.oneOff || run.beforeInstall) return null;
    const found = differences(context, run.latest);
    const contrast = found.length > 0 ? ['It works in a probe.', ...found.map(({ cause }) => cause)] : [];
    return {
      severity: 'error',
      consequence: 'This guard is failing in real sessions, and Claude Code goes on without it.',
      cause: [describeRun(run, context.now), ...contrast].join(' '),
      remedy: `${found[0]?.remedy ?? 'Mend the guard.'} This ends when its files change, or when Claude Code records that it worked.`,
      key: keyOf(context, run),
      effect: 'unguarded',
      failsOpen: true,
    };
  },
};
