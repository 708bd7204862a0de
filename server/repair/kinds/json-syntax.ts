import { basename } from 'node:path';
import { parseJson } from '../../claude/values.ts';
import { Refusal } from '../draft.ts';
import { type Kind, loadProblems } from '../proposal.ts';
import { editSettings } from '../settings-edit.ts';

const STRING = /"(?:[^"\\\n]|\\.)*"/.source;
const COMMENT = /(?:\/\/[^\r\n]*|\/\*[^*]*\*+(?:[^/*][^*]*\*+)*\/)/.source;
/** Strings are matched too, so that nothing inside one is taken for a comment or a comma. */
const COMMENTS = new RegExp(`(${STRING})|(?<=^|\\n)[ \\t]*${COMMENT}[ \\t]*\\r?\\n|(?<![ \\t])[ \\t]*${COMMENT}`, 'g');
const TRAILING_COMMAS = new RegExp(`(${STRING})|,(?=\\s*[\\]}])`, 'g');

export function withoutCommentsAndTrailingCommas(text: string): string {
  return text.replace(COMMENTS, '$1').replace(TRAILING_COMMAS, '$1');
}

export const jsonSyntax: Kind = {
  id: 'json-syntax',
  propose: (scene) =>
    loadProblems(scene)
      .filter(({ cause }) => /has a (comment|comma before)/.test(cause))
      .map(({ place: { file }, answers }) => ({
        title: `Remove comments and trailing commas from ${basename(file)}`,
        answers,
        edits: [
          editSettings(file, (text) => {
            const mended = withoutCommentsAndTrailingCommas(text);
            if (parseJson(mended) === undefined) throw new Refusal(`${file} has another syntax error besides those.`);
            return mended;
          }),
        ],
      })),
};
