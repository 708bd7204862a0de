import { codeOf } from '../anatomy/anatomy.ts';
import type { Target } from '../types.ts';

interface KeyMismatch {
  file: string;
  inFile: string;
  inCode: string;
}

/** A key of JSON, YAML or TOML whose value is a list. */
const LIST_KEY = /(?<=^|[\s"{,])[A-Za-z][\w-]{1,60}(?="? ?[:=]\s{0,80}[[-])/gm;
/** A key that is read with an empty list to fall back on, in Python, JavaScript or jq. */
const READ_WITH_DEFAULT = /(?<=["'.])[A-Za-z][\w-]{1,60}(?=["'](?:, ?|\) or )\[\]| ?(?:\|\||\?\?|\/\/) ?\[\]|\[\]\?)/g;

/** A list in a rules file that the code never names, and one that the code reads and the file lacks. */
export function keyMismatch(target: Target): KeyMismatch | null {
  const code = codeOf(target);
  const read = code.match(READ_WITH_DEFAULT) ?? [];
  const bare = (key: string): string => key.replace(/[_-]/g, '').toLowerCase();
  for (const { path, text } of target.anatomy.files.filter(({ use }) => use === 'rules')) {
    const keys: string[] = text.match(LIST_KEY) ?? [];
    const unread = keys.filter((key) => !new RegExp(`["'.]${key}\\b`).test(code));
    const lacking = read.filter((key) => !keys.includes(key));
    for (const inFile of unread) {
      // With other lists beside it, one that is never read may be another guard's.
      const inCode = lacking.find((key) => keys.length === 1 || bare(key) === bare(inFile));
      if (inCode) return { file: path, inFile, inCode };
    }
  }
  return null;
}
