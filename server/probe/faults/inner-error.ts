// A script that crashes as a whole never reaches its own handlers, so the error is also raised inside them.
import { canRefuse } from '../refusal-signs.ts';
import type { HookFile } from '../types.ts';

export const INNER_ERROR = 'meets an error in its check';

const TRY_BLOCK = /^([ \t]*)try(?::| ?\{)[ \t\r]*\n(?=((?:[ \t\r]*\n|\1[ \t]+\S[^\n]*\n){1,400}))/gm;
const MAIN_WITH_HANDLER = /^main\(\)(?=\s*\.catch\()/gm;

/** The file with an error at the start of each `try` that holds its verdict. One that only parses or logs is left alone. */
export function withInnerError({ language, text }: Pick<HookFile, 'language' | 'text'>): string {
  if (language !== 'python' && language !== 'javascript') return text;
  const statement = language === 'python' ? 'raise RuntimeError("staged")' : 'throw new Error("staged");';
  return text
    .replace(TRY_BLOCK, (start, _, body: string) => {
      const indent = /^[ \t]+(?=[^\s#])/m.exec(body)?.[0];
      return canRefuse(body) || /\bmain\(/.test(body) ? `${start}${indent}${statement}\n` : start;
    })
    .replace(MAIN_WITH_HANDLER, 'Promise.reject(new Error("staged"))');
}
