import { type Document, decodeText, emptyDocument, type Flaw, lineFinder } from './document.ts';
import loadYaml from './load-yaml.cjs';
import { defineFormat, type Format } from './reader.ts';
import type { JsonPath } from './types.ts';

/** The YAML at the top of a skill's or agent's Markdown. Without hooks in it, only the name is read. */
export const FRONT_MATTER: Format = defineFormat((file, bytes): Document => {
  const { text, encoding } = decodeText(bytes);
  const [, blank = '', opening = '', written = ''] = /^(\s*)(---[ \t]*(?:\r?\n|\r))([\s\S]*?)^---/my.exec(text) ?? [];
  const hasBareReturns = opening.endsWith('\r');
  const body = hasBareReturns ? written.replaceAll('\r', '\n') : written;
  if (!/^["']?hooks["']?\s*:/m.test(body))
    return { ...emptyDocument(file), value: { name: /^name:[ \t]*["']?([^"'\r\n]*)/m.exec(body)?.[1]?.trim() } };

  const { parseDocument, isNode } = loadYaml();
  const parse = (source: string) => parseDocument(source, { uniqueKeys: false, logLevel: 'silent' });
  const source = parse(body).errors.length ? quoteLooseText(body) : body;
  const parsed = parse(source);
  const lineAt = lineFinder(blank + opening + source);
  const start = blank.length + opening.length;
  const lineOf = (path: JsonPath): number | null => {
    const node = parsed.getIn(path, true);
    if (isNode(node) && node.range) return lineAt(start + node.range[0]);
    return path.length ? lineOf(path.slice(0, -1)) : null;
  };
  const [error] = parsed.errors;
  const flaws = [
    !encoding.startsWith('utf-8') && unreadable(null, 'is saved as UTF-16', 'Save the file as UTF-8.'),
    hasBareReturns && unreadable(1, 'ends its lines with a carriage return alone', 'Save it with LF line ends.'),
    blank && unreadable(1, 'has blank space before its front matter', 'Make "---" the very first line.'),
    error &&
      unreadable(lineAt(start + error.pos[0]), 'has front matter that is not valid YAML', 'Correct the YAML there.'),
  ];
  const flaw = flaws.find(Boolean) || null;
  try {
    return { ...emptyDocument(file, flaw), value: JSON.parse(JSON.stringify(parsed.toJS())), encoding, lineOf };
  } catch {
    return emptyDocument(file, unreadable(null, 'has YAML aliases that cannot be followed', 'Write the values out.'));
  }
});

/** Claude Code forgives an unquoted colon and the like in a top-level value, such as a description. */
function quoteLooseText(body: string): string {
  return body.replace(/^([\w-]+): +([^\s"'|>].*?)\r?$/gm, (line, key, value) =>
    key === 'hooks' ? line : `${key}: ${JSON.stringify(value)}`,
  );
}

function unreadable(line: number | null, what: string, remedy: string): Flaw {
  return { code: 'file-syntax', line, what, remedy };
}
