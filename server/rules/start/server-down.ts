import { blocksOnFailure } from '../../claude/verdict.ts';
import { controlsOf } from '../../probe/evidence.ts';
import { broken, outage } from '../breakage.ts';
import type { Rule } from '../rule.ts';
import { explainAnswer } from '../wording.ts';

export const serverDown: Rule = {
  id: 'server-down',
  title: 'Its server does not answer properly',
  helpersToo: true,
  check(context) {
    const { hook, setup, evidence } = context;
    if (hook.type !== 'http' || !evidence) return null;
    const key = URL.canParse(hook.command) ? new URL(hook.command).host : hook.source.file;
    if (evidence.unreachable) {
      return {
        ...outage(hook, blocksOnFailure(hook, setup.launch.version)),
        cause: `Its HTTP server at ${key} takes no connection (${evidence.unreachable}).`,
        remedy: 'Start the server, or correct the URL.',
        key,
      };
    }
    const failed = controlsOf(evidence).find(
      ({ answer }) => answer.failure !== null && answer.failure !== 'timeout' && answer.failure !== 'bad-output',
    );
    if (!failed) return null;
    const remedy =
      'Have the server answer 2xx with JSON: Claude Code reads no other status as a denial and follows no redirect.';
    return broken(context, {
      cause: `Its HTTP server was sent a harmless call. ${explainAnswer(failed.answer)}`,
      remedy,
      key,
    });
  },
};
