import { commandLineOf } from '../../probe/anatomy/anatomy.ts';
import { SLIPS } from '../../probe/experiments/slips/index.ts';
import { type Slip, undoSlip } from '../../probe/experiments/slips/slip.ts';
import { pointAt } from '../breakage.ts';
import { experimentRule } from '../experiment-rule.ts';

export const logicSlip = experimentRule('logic-slip', 'A slip in its code defeats its check', ['slip'], (context) => {
  const { anatomy, hook, evidence } = context;
  const slip = SLIPS[evidence?.experiment?.slip ?? ''] as Slip;
  const sources = [
    ...anatomy.files.filter(({ use, language }) => use !== 'rules' && slip.languages.includes(language)),
    { path: null, text: commandLineOf(hook) },
  ];
  const [where] = sources.flatMap(({ path, text }) => {
    const [before, after] = [text.split('\n'), undoSlip(slip, text).split('\n')];
    const index = before.findIndex((line, at) => line !== after[at]);
    if (index < 0) return [];
    const place = path ? { file: path, line: index + 1 } : { file: hook.source.file, line: hook.line };
    return pointAt(
      { place, text: before[index] ?? '' },
      slip.isOnlyATest ? undefined : () => after[index]?.trim() ?? '',
    );
  });
  return { cause: slip.cause, remedy: slip.remedy, ...where };
});
