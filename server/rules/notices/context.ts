import type { FailureRun, NoticeFacts } from '../../../shared/notice.ts';
import { count, duration, shorten } from '../../../shared/wording.ts';
import type { GuardContext, Rule } from '../rule.ts';

export type NoticeContext = GuardContext & { notices: NoticeFacts };
export type NoticeRule = Rule<NoticeContext>;

/** Each guard's each run is a cause of its own, so dismissing one does not hide the next. */
export function keyOf({ hook }: NoticeContext, run: FailureRun): string {
  return `${run.latest.guardId ?? hook.command}@${run.firstAt}`;
}

/** The telling line of a hook's output: the last of a Python traceback, else the first that names an error. */
export function quote(output: string): string {
  const lines = output.split('\n').filter((line) => line.trim());
  const telling = output.startsWith('Traceback')
    ? lines.at(-1)
    : lines.find((line) => /error\b.*:|not found/i.test(line));
  return `\`${shorten((telling ?? lines[0] ?? '').trim().replaceAll('`', "'"), 200)}\``;
}

export function describeRun({ count: failures, latest }: FailureRun, now: number): string {
  const when = now - latest.at < 60_000 ? 'just now' : `${duration(now - latest.at)} ago`;
  const output = latest.detail.trim() ? `: ${quote(latest.detail)}` : '';
  return `Claude Code recorded ${count(failures, 'failure')} of it, the last ${when}. ${latest.cause}${output}.`;
}
