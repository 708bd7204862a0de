import { describeRun, keyOf, type NoticeRule } from './context.ts';

export const timeoutNotice: NoticeRule = {
  id: 'timeout-notice',
  title: 'It timed out once in a real session',
  check(context) {
    const { run } = context.notices;
    if (!run?.oneOff || !run.recent) return null;
    return {
      severity: 'warning',
      consequence: 'This guard timed out once, and Claude Code went on without it.',
      cause: describeRun(run, context.now),
      remedy: 'Make it faster or raise its "timeout", and set "onFailure": "block" so that a timeout refuses the call.',
      key: keyOf(context, run),
    };
  },
};
