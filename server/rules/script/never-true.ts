import { SLIPS, type Slip, undoSlip } from '../../probe/experiments/slips.ts';
import { type CodeLine, codeLines, pointAt } from '../breakage.ts';
import { experimentRule } from '../experiment-rule.ts';

export const neverTrue = experimentRule('never-true', 'Its test can never match', ['slip'], (context) => {
  const slip = SLIPS[context.evidence?.experiment?.slip ?? ''] as Slip;
  const corrected = ({ text, place }: CodeLine): string =>
    undoSlip(slip, text, context.anatomy.files.find(({ path }) => path === place.file)?.text);
  const line = codeLines(context).find((candidate) => corrected(candidate) !== candidate.text);
  return { cause: slip.cause, remedy: slip.remedy, ...(line && pointAt(line, () => corrected(line).trim())) };
});
