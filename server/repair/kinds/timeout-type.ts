import { basename } from 'node:path';
import { removeValue, setValue, valueAt } from '../json-text.ts';
import { type Kind, loadProblems } from '../proposal.ts';
import { editSettings } from '../settings-edit.ts';

const UNITS: Record<string, number> = { '': 1, s: 1, sec: 1, seconds: 1, ms: 0.001, m: 60, min: 60 };

/** The seconds that a text such as "30" or "2 min" stands for; 0 if it cannot be told. */
function secondsIn(written: unknown): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) *([a-z]*)$/.exec(String(written).trim().toLowerCase()) ?? [];
  return Math.ceil(Number(amount) * Number(UNITS[unit])) || 0;
}

export const timeoutType: Kind = {
  id: 'timeout-type',
  propose: (scene) =>
    loadProblems(scene).flatMap(({ path, place, answers }) => {
      if (path?.at(-1) !== 'timeout') return [];
      const change = (text: string): string => {
        const seconds = secondsIn(valueAt(text, path));
        return seconds > 0 ? setValue(text, path, seconds) : removeValue(text, path);
      };
      return {
        title: `Correct the invalid "timeout" in ${basename(place.file)}, line ${place.line}`,
        answers,
        edits: [editSettings(place.file, change)],
      };
    }),
};
