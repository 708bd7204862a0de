import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import type { JsonPath } from './types.ts';
import { lazily, parseJson } from './values.ts';

export type Encoding = 'utf-8' | 'utf-8-bom' | 'utf-16le-bom' | 'utf-16be-bom' | 'utf-16le' | 'utf-16be';

/** A JSON or YAML file, read as far as it can be. */
export interface Document {
  file: string;
  /** What is written, recovered as well as may be when there is a `flaw`. */
  value: unknown;
  /** Why Claude Code cannot parse it. */
  flaw: Flaw | null;
  encoding: Encoding;
  size: number;
  /** The line of a value, or of the nearest thing around it. */
  lineOf(path: JsonPath): number | null;
  /** Values that a later key of the same name hides. */
  hidden(): HiddenValue[];
}

export interface Flaw {
  code: 'file-unreadable' | 'file-syntax';
  line: number | null;
  /** Completes "The file ...". */
  what: string;
  remedy: string;
}

export interface HiddenValue {
  path: JsonPath;
  value: unknown;
  /** The line of the key that hides it. */
  laterLine: number;
  /** As `Document.lineOf`, for paths that begin with `path`. */
  lineOf(path: JsonPath): number | null;
}

/** The text without its byte order mark. Claude Code takes settings in the first three encodings only. */
export function decodeText(bytes: Buffer): { text: string; encoding: Encoding } {
  const encoding = encodingOf(bytes);
  return { text: new TextDecoder(encoding.replace('-bom', '')).decode(bytes), encoding };
}

export function encodeText(text: string, encoding: Encoding): Buffer {
  const marked = encoding.endsWith('-bom') ? `\uFEFF${text}` : text;
  const bytes = Buffer.from(marked, encoding.startsWith('utf-8') ? 'utf8' : 'utf16le');
  return encoding.startsWith('utf-16be') ? bytes.swap16() : bytes;
}

function encodingOf([first, second, third]: Buffer): Encoding {
  if (first === 0xef && second === 0xbb && third === 0xbf) return 'utf-8-bom';
  if (first === 0xff && second === 0xfe) return 'utf-16le-bom';
  if (first === 0xfe && second === 0xff) return 'utf-16be-bom';
  if (first && second === 0) return 'utf-16le';
  return first === 0 && second ? 'utf-16be' : 'utf-8';
}

export function emptyDocument(file: string, flaw: Flaw | null = null): Document {
  return { file, value: {}, flaw, encoding: 'utf-8', size: 0, lineOf: () => null, hidden: () => [] };
}

export function parseJsonDocument(file: string, bytes: Buffer): Document {
  const { text, encoding } = decodeText(bytes);
  if (!text.trim()) return emptyDocument(file);
  const value = parseJson(text);
  const errors: ParseError[] = [];
  // Most files are valid and are never asked for a line, so the slower parser waits until it is needed.
  const tree = lazily(() => tolerantTree(value === undefined ? withoutConflicts(text) : text, errors));
  const recovered = value === undefined && tree();
  const lineAt = lineFinder(text);
  const lineUnder = (node: Node | undefined, path: JsonPath): number | null =>
    node ? lineAt(nearestNode(node, path).offset) : null;
  return {
    file,
    value: recovered ? getNodeValue(recovered) : value,
    flaw: encodingFlaw(encoding) ?? (value === undefined ? syntaxFlaw(text, errors[0], lineAt) : null),
    encoding,
    size: bytes.length,
    lineOf: (path) => lineUnder(tree(), path),
    hidden: lazily(() =>
      hiddenNodes(text.includes('"hooks"') ? tree() : undefined, []).map(({ path, node, later }) => ({
        path,
        value: getNodeValue(node),
        laterLine: lineAt(later.offset),
        lineOf: (full) => lineUnder(node, full.slice(path.length)),
      })),
    ),
  };
}

/** The parser recurses, so absurd nesting costs the line numbers and nothing more. */
function tolerantTree(text: string, errors: ParseError[]): Node | undefined {
  try {
    return parseTree(text.trimEnd(), errors, { disallowComments: true });
  } catch {
    return undefined;
  }
}

/** Blanks out a merge conflict's markers and second side, keeping every offset. */
function withoutConflicts(text: string): string {
  return text.replace(/^<{7}.*|^(?:\|{7}|={7})[\s\S]*?(?:^>{7}.*|$(?![\s\S]))/gm, (part) =>
    part.replace(/[^\n]/g, ' '),
  );
}

export function lineFinder(text: string): (offset: number) => number {
  let [position, line] = [0, 1];
  // Lines are mostly asked for in order, so counting goes on from the last answer.
  return (offset) => {
    if (offset < position) [position, line] = [0, 1];
    for (let next = text.indexOf('\n', position); next >= 0 && next < offset; next = text.indexOf('\n', next + 1))
      line++;
    position = offset;
    return line;
  };
}

function nearestNode(node: Node, [key, ...rest]: JsonPath): Node {
  if (key === undefined) return node;
  const child =
    node.type === 'object'
      ? node.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1]
      : findNodeAtLocation(node, [key]);
  return child ? nearestNode(child, rest) : node;
}

/** Repeated keys on the way from the top of a file down to its handlers. */
function hiddenNodes(node: Node | undefined, path: JsonPath): { path: JsonPath; node: Node; later: Node }[] {
  if (!node?.children || path.length > 3) return [];
  if (node.type === 'array') return node.children.flatMap((child, index) => hiddenNodes(child, [...path, index]));
  const last = new Map(node.children.map((property) => [property.children?.[0]?.value, property]));
  return node.children.flatMap((property) => {
    const [key, child] = property.children ?? [];
    const later = last.get(key?.value) ?? property;
    if (!child || (path.length !== 1 && key?.value !== 'hooks')) return [];
    const below = [...path, key?.value];
    return later === property ? hiddenNodes(child, below) : [{ path: below, node: child, later }];
  });
}

function encodingFlaw(encoding: Encoding): Flaw | null {
  if (encoding.startsWith('utf-8') || encoding === 'utf-16le-bom') return null;
  const name = encoding === 'utf-16le' ? 'UTF-16 with no byte order mark' : 'UTF-16 big-endian';
  return { code: 'file-unreadable', line: null, what: `is saved as ${name}`, remedy: 'Save the file as UTF-8.' };
}

function syntaxFlaw(text: string, error: ParseError | undefined, lineAt: (offset: number) => number): Flaw {
  const flaw = (offset: number, what: string, remedy: string): Flaw => {
    const line = lineAt(offset);
    return { code: 'file-syntax', line, what: `is not valid JSON: line ${line} ${what}`, remedy };
  };
  const conflict = text.search(/^<{7}/m);
  if (conflict >= 0) return flaw(conflict, 'has merge conflict markers', 'Resolve the merge conflict.');
  const offset = error?.offset ?? 0;
  const code = error && printParseErrorCode(error.error);
  const before = text.slice(0, offset).trimEnd();
  if (code === 'InvalidCommentToken') return flaw(offset, 'has a comment', 'Remove the comment: JSON allows none.');
  if (offset >= text.trimEnd().length)
    return flaw(
      before.length,
      'ends with a bracket still open',
      'Add the missing bracket, or restore the rest of the file.',
    );
  if (before.endsWith(',') && /[\]}]/.test(text.charAt(offset)))
    return flaw(before.length, 'has a comma before a closing bracket', 'Remove that comma.');
  if (code === 'CommaExpected')
    return flaw(before.length, 'lacks a comma', 'Add the comma, or escape a quote inside the text as \\".');
  if (code === 'InvalidEscapeCharacter') return flaw(offset, 'has a lone backslash', 'Write each backslash twice.');
  return flaw(offset, 'has a syntax error', 'Correct the JSON on that line.');
}
