import { type NoticeRule, quote } from './context.ts';

export const hiddenFailureNotice: NoticeRule = {
  id: 'hidden-failure-notice',
  title: 'It reported success after an error',
  check({ notices, hook }) {
    const doubt = notices.doubts.find(({ remark }) => remark === 'hidden-failure');
    if (!doubt) return null;
    return {
      severity: 'warning',
      consequence: 'In a real session this guard hit an error and exited 0, so the call may not have been checked.',
      cause: `Claude Code recorded a success with an error on stderr${doubt.detail ? `: ${quote(doubt.detail)}` : ''}.`,
      remedy: 'Mend that error, and make the script exit 2 whenever it cannot do its check.',
      key: hook.command,
    };
  },
};
