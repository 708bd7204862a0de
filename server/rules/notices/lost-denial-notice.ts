import { type NoticeRule, quote } from './context.ts';

export const lostDenialNotice: NoticeRule = {
  id: 'lost-denial-notice',
  title: 'A real denial was not understood',
  check({ notices, hook }) {
    const doubt = notices.doubts.find(({ remark }) => remark === 'lost-denial');
    if (!doubt) return null;
    return {
      severity: 'warning',
      consequence: 'In a real session this guard printed a denial, and Claude Code took it for plain text and went on.',
      cause: `Its output was not one whole JSON object${doubt.detail ? `, and began ${quote(doubt.detail)}` : ''}.`,
      remedy: 'Print nothing but the JSON on stdout; a shell profile may be adding text. Or deny with exit code 2.',
      key: hook.command,
    };
  },
};
