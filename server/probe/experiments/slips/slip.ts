// Slips of the pen that defeat a guard's check. Each is undone on a scratch copy, and counts only if the copy
// then tells a canary from a control.
import type { Call } from '../../../../shared/call.ts';
import type { Language } from '../../types.ts';

export interface Slip {
  languages: Language[];
  /** With the global flag. */
  written: RegExp;
  /** What it should say instead. `source` is the whole file. */
  meant(match: RegExpExecArray, source: string): string;
  /** Set if it can kill one of a guard's checks and leave the others working: the calls that would show it. No other call counts. */
  showsInPart?(call: Call, code: string): boolean;
  /** The change only shows the slip, and is not how to mend it. */
  isOnlyATest?: true;
  cause: string;
  remedy: string;
}

const MOST_MATCHES = 60;

export const anyCall = (): boolean => true;

/** A file's text with the slip undone. */
export function undoSlip({ written, meant }: Slip, text: string): string {
  return [...text.matchAll(written)]
    .slice(0, MOST_MATCHES)
    .reduceRight(
      (result, match) =>
        result.slice(0, match.index) + meant(match, text) + result.slice(match.index + match[0].length),
      text,
    );
}
