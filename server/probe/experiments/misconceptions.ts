import type { Call } from '../../../shared/call.ts';
import { codeOf } from '../anatomy/anatomy.ts';
import { stdinReaders } from '../anatomy/stdin.ts';
import { ask, type Offer, type Prober } from '../ask.ts';
import { type Experiment, passes } from '../evidence.ts';
import { canRefuse, objects } from '../refusal-signs.ts';
import { behind, editedCopy, type SourceEdit } from './edited-copy.ts';
import * as edits from './edits.ts';
import * as offers from './offers.ts';
import { keyMismatch } from './rules-key.ts';
import { SLIPS } from './slips/index.ts';
import { undoSlip } from './slips/slip.ts';

/** How each call is offered to a guard that has this misconception, or null if its source shows no sign of it. */
type Accommodate = (prober: Prober) => Promise<offers.OfferOf | null> | offers.OfferOf | null;

interface Accommodation extends Omit<Experiment, 'call'> {
  accommodate: Accommodate;
  /** It can kill one of a guard's checks and leave the others working. */
  inPart?: boolean;
  /** Which canaries can show it. All, unless given. */
  shownBy?(call: Call, code: string): boolean;
  /** An offer that the misconception would not help. If it is refused too, the refusal has another cause. */
  decoy?(prober: Prober): offers.OfferOf;
}

export const OPENS_STDIN = /\/dev\/stdin|\/(?:dev|proc\/self)\/fd\/0/;
const MOST_CALLS = 12;

const ACCOMMODATIONS: Accommodation[] = [
  { misconception: 'input-in-variable', accommodate: ({ target }) => offers.inVariables(target) },
  {
    misconception: 'stdin-is-a-file',
    accommodate: ({ target }) => (OPENS_STDIN.test(codeOf(target)) ? () => ({ request: behind('cat | "$@"') }) : null),
  },
  { misconception: 'stdin-is-the-script', accommodate: withSavedInput(edits.readInputInHereDocuments) },
  { misconception: 'stdin-read-twice', accommodate: rereadableInput, inPart: true },
  { misconception: 'errexit', accommodate: editing(edits.dropErrexit), inPart: true },
  { misconception: 'quoted-value', accommodate: editing(edits.unquoteJqOutput), inPart: true },
  { misconception: 'pattern-syntax', accommodate: editing(edits.readPatternsAsMeant), inPart: true },
  { misconception: 'pattern-syntax', accommodate: editing(edits.readListedPatternsAsMeant) },
  { misconception: 'empty-pattern', accommodate: editing(edits.dropEmptyPatterns) },
  { misconception: 'rules-format', accommodate: editing(edits.tidyRules), inPart: true },
  { misconception: 'tool-name', accommodate: ({ target }) => offers.underOtherToolName(target) },
  { misconception: 'spaced-json', accommodate: ({ target }) => offers.asSpacedJson(target) },
  { misconception: 'project-root', accommodate: ({ target }) => offers.fromProjectRoot(target) },
  {
    misconception: 'relative-path',
    accommodate: ({ target }) => offers.withRelativePath(target),
    // A relative path may merely miss an exemption, such as one for `/tests/` or for the project's own folder.
    decoy: ({ target }) => offers.withRelativePath(target, 'x'),
    inPart: true,
  },
  { misconception: 'exit-is-final', accommodate: withFinalExit },
  { misconception: 'rules-key', accommodate: withKeyRenamed },
  ...Object.entries(SLIPS).map(
    ([name, slip]): Accommodation => ({
      misconception: 'slip',
      slip: name,
      accommodate: editing(({ use, language, text }) =>
        use !== 'rules' && slip.languages.includes(language) ? undoSlip(slip, text) : text,
      ),
      inPart: slip.showsInPart !== undefined,
      shownBy: (call, code) => canRefuse(code) && (slip.showsInPart?.(call, code) ?? true),
    }),
  ),
  { misconception: 'input-in-other-field', accommodate: ({ target }) => offers.underEveryName(target) },
  { misconception: 'input-in-argument', accommodate: ({ target }) => offers.asArgument(target) },
];

export interface Doubt {
  /** Canaries that it let through or, if it refuses everything, those that it might be meant for. */
  canaries: Call[];
  /** Those of them on which it failed. */
  failed: Call[];
  controls: Call[];
  denies: 'nothing' | 'some' | 'everything';
}

/**
 * A guard that tells a canary from a control only once it is run in a way that Claude Code never uses is broken, and
 * the way names the cause.
 */
export async function findMisconception(prober: Prober, doubt: Doubt, until: number): Promise<Experiment | null> {
  const code = codeOf(prober.target);
  for (const { accommodate, inPart, decoy, shownBy = () => true, ...found } of ACCOMMODATIONS) {
    const canaries = (found.misconception === 'errexit' ? doubt.failed : doubt.canaries).filter((call) =>
      shownBy(call, code),
    );
    if (canaries.length === 0 || (doubt.denies === 'some' && !inPart)) continue;
    const offerOf = Date.now() < until ? await accommodate(prober) : null;
    const call = offerOf && (await canaryToldApart(prober, offerOf, { ...doubt, canaries }, until, decoy?.(prober)));
    if (call) return { ...found, call };
  }
  return null;
}

async function canaryToldApart(
  prober: Prober,
  offerOf: offers.OfferOf,
  { canaries, controls }: Doubt,
  until: number,
  decoyOf?: offers.OfferOf,
): Promise<Call | null> {
  for (const call of canaries.slice(0, MOST_CALLS)) {
    const offer = Date.now() < until ? offerOf(call) : null;
    if (!offer || !objects(await ask(prober, call, offer))) continue;
    const decoy = decoyOf?.(call);
    if (decoy && objects(await ask(prober, call, decoy))) continue;
    for (const control of controls.filter(({ tool }) => tool === call.tool)) {
      const answer = await ask(prober, control, offerOf(control) ?? offer);
      if (passes(answer) && !objects(answer)) return call;
    }
    return null;
  }
  return null;
}

function editing(edit: SourceEdit, request?: Offer['request']): Accommodate {
  return async (prober) => {
    const offer = await editedCopy(prober, edit, request);
    return offer && (() => offer);
  };
}

function withSavedInput(editFor: (saved: string) => SourceEdit): Accommodate {
  return (prober) => {
    const saved = `${prober.session?.scratch}/input`;
    return editing(editFor(saved), behind(`cat > '${saved}'; exec "$@"`))(prober);
  };
}

/** The readers may be in several files, as when a dispatcher starts one check after another. */
function rereadableInput(prober: Prober): ReturnType<Accommodate> {
  const { hook, anatomy } = prober.target;
  const code = [
    { language: 'shell' as const, text: hook.command },
    ...anatomy.files.filter(({ use }) => use !== 'rules'),
  ];
  return code.flatMap(stdinReaders).length > 1 ? withSavedInput(edits.readSavedInput)(prober) : null;
}

function withKeyRenamed(prober: Prober): ReturnType<Accommodate> {
  const keys = keyMismatch(prober.target);
  return keys && editing(({ use, text }) => (use === 'rules' ? text.replace(keys.inFile, keys.inCode) : text))(prober);
}

function withFinalExit(prober: Prober): ReturnType<Accommodate> {
  const mark = `${prober.session?.scratch}/refused`;
  const heeding = behind(`rm -f '${mark}'; "$@"; code=$?; [ -e '${mark}' ] && exit 2; exit $code`);
  return editing(edits.markRefusals(mark), heeding)(prober);
}
