import type { Call } from '../../../shared/call.ts';
import { shorten } from '../../../shared/wording.ts';
import { ask, type Prober } from '../ask.ts';
import { COMMON_TOOLS } from '../canaries/generic.ts';
import type { HiddenError } from '../evidence.ts';
import { editedCopy, type SourceEdit } from './edited-copy.ts';
import type { Doubt } from './misconceptions.ts';

/** No state of the machine or the project explains these. */
const MISTAKE =
  /^(NameError|UnboundLocalError|ReferenceError|ModuleNotFoundError|ImportError|re\.(error|PatternError)|SyntaxError: Invalid regular|jq: error: .*(syntax error|is not defined)|e?grep: (Unmatched|Invalid|unrecognized|invalid)).*/m;
/** These count only if every harmless call causes one. */
const LIKELY_MISTAKE = /^(AttributeError|TypeError|KeyError|jq: error \(at).*/m;
const DOES_THE_CHECK = /exit\(|stdin|\bmain\(|\bdeny\b|readFileSync\(0/;
const MOST_CANARIES = 4;

/** Has each catch-all around the guard's check print what it catches. One around a detail, such as a log, is left alone. */
export const revealErrors: SourceEdit = ({ use, language, text }) => {
  const guardsTheCheck = (at: number): boolean => {
    const start = Math.max(text.lastIndexOf('try:', at), text.lastIndexOf('try {', at));
    const handler = text.slice(at, at + 400).split('\n', 3);
    return DOES_THE_CHECK.test(`${text.slice(start, at)}${handler.join()}`);
  };
  if (use === 'rules') return text;
  if (language === 'shell') return text.replace(/(?<=\b(?:jq|e?grep) [^\n]{1,300}) 2> ?\/dev\/null/g, '');
  if (language === 'python') {
    return text.replace(/\bexcept(?: (Exception|BaseException))?(?=:| as )/g, (whole, caught, at: number) =>
      guardsTheCheck(at) ? `except (__import__('traceback').print_exc() or ${caught ?? 'BaseException'})` : whole,
    );
  }
  return text
    .replace(/\bcatch ?(?:\((\w+)\) ?)?\{/g, (whole, name, at: number) =>
      guardsTheCheck(at) ? `catch (${name ?? 'caught'}) { console.error(String(${name ?? 'caught'}));` : whole,
    )
    .replace(/(?<=^\w{1,40}\(\))\.catch\(/gm, '.catch((caught) => console.error(String(caught)), ');
};

/** An error in the guard's own code that it keeps from anyone's sight. */
export async function findHiddenError(prober: Prober, { controls, canaries }: Doubt): Promise<HiddenError | null> {
  const offer = await editedCopy(prober, revealErrors);
  if (!offer) return null;
  const errorOn = async (call: Call, ...kinds: RegExp[]): Promise<HiddenError | null> => {
    const { stderr } = await ask(prober, call, offer);
    const line = kinds.map((kind) => kind.exec(stderr)?.[0]).find(Boolean);
    return line ? { call, line: shorten(line, 240) } : null;
  };
  const onControls: (HiddenError | null)[] = [];
  for (const call of controls) {
    // The arguments of any other tool are a guess.
    const isKnown = [...COMMON_TOOLS, 'UserPromptSubmit'].includes(call.tool);
    onControls.push(await errorOn(call, MISTAKE, ...(isKnown ? [LIKELY_MISTAKE] : [])));
  }
  if (onControls[0] && onControls.every(Boolean)) return onControls[0];
  for (const call of canaries.slice(0, MOST_CANARIES)) {
    const error = await errorOn(call, MISTAKE);
    if (error) return error;
  }
  return null;
}
