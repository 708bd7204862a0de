import { basename } from 'node:path';
import type { FaultKind, FaultResult } from '../../../shared/guard.ts';
import { blocksOnFailure } from '../../claude/verdict.ts';
import { INNER_ERROR } from '../../probe/faults/inner-error.ts';
import { atLine, type Details, mentionOf } from '../breakage.ts';
import type { GuardContext, Rule } from '../rule.ts';
import { BLOCK } from '../wording.ts';

/** Each of these has a remedy of its own, while the faults of the script share one. */
const OF_A_PART: FaultKind[] = ['program-missing', 'package-missing', 'file-missing'];

function remedyFor(context: GuardContext, { kind, subject, label }: FaultResult): Omit<Details, 'cause'> {
  const name = basename(subject ?? '');
  const mention = mentionOf(name);
  const isShell = context.anatomy.files.every(({ language, use }) => language === 'shell' || use === 'rules');
  if (kind === 'program-missing') {
    const check = `command -v ${name} >/dev/null || { echo "This guard needs ${name}." >&2; exit 2; }`;
    return {
      remedy: `Check for ${name} first, and exit 2 without it.`,
      ...atLine(context, mention, isShell ? (line) => `${check}\n${line}` : undefined),
    };
  }
  if (kind === 'package-missing')
    return { remedy: `Exit 2 when ${subject} cannot be imported.`, ...atLine(context, mention) };
  if (label.endsWith(INNER_ERROR))
    return {
      remedy: 'Exit 2 in the handler that catches errors in its check.',
      ...atLine(context, /\bexcept( Exception\b.*)?:|\bcatch\b/),
    };
  if (kind !== 'file-missing')
    return { remedy: "Run the script as the whole command, with nothing around it that hides the script's exit code." };
  const orExit = (line: string): string => `${line} || exit 2`;
  return {
    remedy: `Exit 2 when ${name} cannot be read.`,
    ...atLine(context, mention),
    ...atLine(context, new RegExp(`^\\s*(source|\\.) .*${mention.source}`), orExit),
  };
}

export const faultLetsThrough: Rule = {
  id: 'fault-lets-through',
  title: 'It hides its own failure',
  check(context) {
    // Without block every failure lets the call through; these are the ones that block would not cure.
    const isCurable = !blocksOnFailure(context.hook, context.setup.launch.version);
    const faults = (context.evidence?.faults ?? []).filter(
      ({ result, exitCode, kind }) =>
        result === 'lets-through' && (!isCurable || (exitCode === 0 && kind !== 'broken-output')),
    );
    const ofScript = faults.find(({ kind }) => !OF_A_PART.includes(kind));
    return faults
      .filter((fault) => fault === ofScript || OF_A_PART.includes(fault.kind))
      .slice(0, 4)
      .map((fault) => ({
        severity: 'warning' as const,
        consequence: `If ${fault.label}, calls will go through unchecked, and ${BLOCK} cannot help.`,
        cause: `In a test on a copy where ${fault.label}, the guard ended with exit ${fault.exitCode}, which Claude Code takes for no objection.`,
        key: `${fault.kind}:${fault.subject}`,
        ...remedyFor(context, fault),
      }));
  },
};
