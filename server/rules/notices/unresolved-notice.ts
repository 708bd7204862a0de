import { describeRun, keyOf, type NoticeRule } from './context.ts';

/** A healthy guard is silent, and so is one that nobody has used since it failed. */
export const unresolvedNotice: NoticeRule = {
  id: 'unresolved-notice',
  title: 'It failed in an earlier session',
  check(context) {
    const { run } = context.notices;
    if (!run || run.oneOff || (run.recent && !run.beforeInstall)) return null;
    return {
      severity: 'warning',
      consequence: 'This guard failed in a real session, and nothing shows that it has worked there since.',
      cause: `${describeRun(run, context.now)} Its files have not changed since.`,
      remedy:
        'Ask Claude Code for something harmless that the guard denies, or accept this finding if you have mended the cause.',
      key: keyOf(context, run),
      effect: 'unproven',
    };
  },
};
