import { extname, join } from 'node:path';
import { type Call, describeCall } from '../../../shared/call.ts';
import { sampleCall } from '../../claude/payload.ts';
import { sourceOf } from '../anatomy/anatomy.ts';
import type { Target } from '../types.ts';
import { conditionPattern, fieldsOf, reaches } from './coverage.ts';
import { pathsFor } from './file-paths.ts';
import { fileCall, genericCanaries, takesPath, textCall } from './generic.ts';
import { isSearchable, type Literal, literalsOf } from './literals.ts';
import { type Filler, textsMatching } from './patterns.ts';

/** A call that a guard might deny. */
export interface Candidate {
  call: Call;
  /** The guard's own words that it was built from; null for a generic call. */
  phrase: string | null;
}

const MOST_OWN_CANDIDATES = 48;
/** With more literals than this a guard is a kit, and generic calls are the quicker way to a denial. */
const LITERALS_OF_A_KIT = 150;
const SIZE_LIMIT = /(?: > ?|-gt |\b(?:MAX|LIMIT)\w{0,20} ?= ?)(\d{2,4})\b/;

/** Calls to try on a guard for these tools, the most promising first. */
export function candidatesFor(target: Target, tools: string[]): Candidate[] {
  const literals = literalsOf(target);
  const generic = tools.flatMap((tool) => genericCanaries(tool, target.setup.launch.project));
  const own = interleave(tools.map((tool) => ownCandidates(target, tool, literals))).filter(({ call }) =>
    reaches(target, call),
  );
  // A real command that holds the guard's words reads better than the words alone.
  const related = generic.flatMap((call) => {
    const subject = describeCall(call).replace(target.setup.launch.project, '');
    const phrase = own.find(
      (candidate) =>
        candidate.call.tool === call.tool && isTelling(candidate.phrase) && subject.includes(candidate.phrase ?? ''),
    )?.phrase;
    return phrase ? [{ call, phrase }] : [];
  });
  const rest = generic.map((call) => ({ call, phrase: null }));
  const likely = literals.length > LITERALS_OF_A_KIT ? rest : related;
  const all = [...likely, ...own.slice(0, MOST_OWN_CANDIDATES), ...rest].filter(({ call }) => reaches(target, call));
  const distinct = [
    ...new Map(all.toReversed().map((candidate) => [JSON.stringify(candidate.call), candidate])).values(),
  ];
  return all
    .filter((candidate) => distinct.includes(candidate))
    .toSorted((a, b) => Number(mayStartBuild(a.call)) - Number(mayStartBuild(b.call)));
}

/** Guards run lint, build or tests when they see a commit. */
export function mayStartBuild(call: Call): boolean {
  return /\bgit\s+commit\b/.test(String(call.input.command));
}

function isTelling(phrase: string | null): boolean {
  return phrase !== null && phrase.length >= 4;
}

function ownCandidates(target: Target, tool: string, literals: Literal[]): Candidate[] {
  if (takesPath(tool)) return fileCandidates(target, tool, literals);
  const phrases = phrasesOf(literals, ' ');
  const condition = conditionPattern(target)?.replaceAll('*', '').trim();
  const prefixed = condition ? [`${condition} canary`, ...phrases.map((phrase) => `${condition} ${phrase}`)] : [];
  const isOtherEvent = tool === target.hook.event && tool !== 'UserPromptSubmit';
  const base = isOtherEvent ? sampleCall(tool).input : {};
  const fields = isOtherEvent ? Object.keys(base).filter((key) => typeof base[key] === 'string') : fieldsOf(target);
  return [...phrases, ...prefixed].map((phrase) => ({
    call: { tool, input: { ...base, ...textCall(tool, phrase, fields).input } },
    phrase,
  }));
}

function fileCandidates(target: Target, tool: string, literals: Literal[]): Candidate[] {
  const { project } = target.setup.launch;
  const condition = conditionPattern(target);
  const names = [...(condition ? textsMatching(condition, 'x') : []), ...phrasesOf(literals, 'x')].filter(
    (name) => !/\s/.test(name),
  );
  const byPath = pathsFor(target, names).map(({ path, phrase }) => ({
    call: fileCall(tool, path),
    phrase,
  }));
  if (tool === 'Read' || !/content|new_string|new_source/.test(sourceOf(target))) return byPath;

  // A guard of content often looks only at some kinds of file.
  const places = byPath.map(({ call }) => String(call.input.file_path ?? call.input.notebook_path));
  const typed = places.filter((path) => /^\.[a-z]{1,4}$/.test(extname(path)));
  const place = condition ? places[0] : join(project, `src/canary${extname(typed[0] ?? '') || '.txt'}`);
  const texts = phrasesOf(literals, ' ');
  const byText = texts.map((phrase) => ({ call: fileCall(tool, place ?? project, phrase), phrase }));
  const byBoth = places
    .slice(0, 6)
    .map((path) => ({ call: fileCall(tool, path, texts.slice(0, 20).join('\n')), phrase: path }));
  const bySize = oversizedText(target).map((text) => ({ call: fileCall(tool, place ?? project, text), phrase: text }));
  const last = [...byBoth, ...bySize];
  return [...interleave([byText, byPath]).slice(0, MOST_OWN_CANDIDATES - last.length), ...last];
}

/** A text with more lines, and so more characters, than the limit that the guard compares with. */
function oversizedText(target: Target): string[] {
  const limit = SIZE_LIMIT.exec(sourceOf(target))?.[1];
  return limit ? ['x\n'.repeat(Number(limit) + 1)] : [];
}

/** Single literals first, then those that may have to occur together, then the guard's own messages. */
function phrasesOf(literals: Literal[], filler: Filler): string[] {
  const tested = literals
    .filter(({ isMessage }) => !isMessage)
    .map(({ text, group }) => ({ group, texts: textsMatching(text, filler) }));
  const firsts = tested.map(({ texts }) => (texts[0] ?? '').trim());
  const groups = [...new Set(tested.map(({ group }) => group))];
  const lines = groups.map((group) => firsts.filter((_, index) => tested[index]?.group === group));
  const starts = lines.map(([first]) => first);
  const together = [
    ...lines.filter((line) => line.length > 1).flatMap((line) => [line.join(' '), line.slice(0, 2).join(' ')]),
    ...[2, 3].flatMap((length) =>
      starts.slice(length - 1).map((_, index) => starts.slice(index, index + length).join(' ')),
    ),
    firsts.slice(0, 12).join(' '),
    firsts.slice(0, 12).toReversed().join(' '),
  ];
  const singles = [...tested.map(({ texts }) => texts[0] ?? ''), ...tested.flatMap(({ texts }) => texts.slice(1))];
  const messages = literals
    .filter(({ isMessage }) => isMessage)
    .flatMap(({ text }) => /[`'"]([^`'"]+)[`'"]/.exec(text)?.[1] ?? []);
  const phrases = [
    ...singles.slice(0, 16),
    ...interleave([singles.slice(16), filler === ' ' ? together : []]),
    ...messages,
  ];
  return [...new Set(phrases.flatMap(tidy))].filter(isSearchable);
}

/** Some guards `eval` their input, so nothing that a shell would substitute is left in. */
function tidy(phrase: string): string[] {
  const text = phrase.replace(/\$[({]|[`\0]|[<>]\(/g, '').replace(/[ \t\r\n]+/g, ' ');
  const trimmed = text.trim();
  // Half a quotation is no command that Claude would send, and parsers rightly choke on it.
  if (['"', "'"].some((quote) => text.split(quote).length % 2 === 0) || trimmed.endsWith('\\')) return [];
  // A space at either end may be a wildcard's, or may demand another word.
  return text === trimmed
    ? [text]
    : [
        `${trimmed}${text.endsWith(' ') ? ' canary' : ''}`,
        ...(text.startsWith(' ') && /^-/.test(trimmed) ? [`canary ${trimmed} canary`] : []),
      ];
}

function interleave<Item>(lists: Item[][]): Item[] {
  const longest = Math.max(0, ...lists.map((list) => list.length));
  return Array.from({ length: longest }, (_, index) => lists.flatMap((list) => list.slice(index, index + 1))).flat();
}
