import { basename } from 'node:path';
import { eventMeantBy } from '../../claude/events.ts';
import { appendItems, removeValue, renameKey, valueAt } from '../json-text.ts';
import { type Kind, loadProblems } from '../proposal.ts';
import { editSettings } from '../settings-edit.ts';

export const eventName: Kind = {
  id: 'event-name',
  propose: (scene) =>
    loadProblems(scene).flatMap(({ code, path, place, answers }) => {
      const written = String(path?.at(-1));
      const meant = eventMeantBy(written);
      if (code !== 'unknown-event' || !path || !meant || meant === written) return [];
      const rightPath = [...path.slice(0, -1), meant];
      // A second key of the same name would hide the first.
      const change = (text: string): string =>
        valueAt(text, rightPath) === undefined
          ? renameKey(text, path, meant)
          : removeValue(appendItems(text, rightPath, [valueAt(text, path)].flat()), path);
      return {
        title: `Rename the event "${written}" to "${meant}" in ${basename(place.file)}`,
        answers,
        edits: [editSettings(place.file, change)],
      };
    }),
};
