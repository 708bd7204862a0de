export interface QuotedString {
  text: string;
  line: number;
  /** Written as `/.../`. */
  isRegex: boolean;
}

const MOST_STRINGS = 2000;

/** Comments, docstrings, strings and regular expression literals, as Python, JavaScript, Ruby and JSON share them. */
const TOKEN = new RegExp(
  [
    /(?<=^|\s)(?:#|\/\/).*|\/\*[\s\S]{0,4000}?\*\//,
    /(?<=^\s{0,40})"""[\s\S]{0,4000}?"""/,
    /(?<raw>\b[rR])?(?<quote>["'`])(?<body>(?:\\.|(?!\k<quote>)[^\\\n]){0,400})\k<quote>/,
    /(?<=(?:^|[(,=:[!&|?~;{]|return)\s{0,20})\/(?<regex>(?:\\.|\[(?:\\.|[^\]\\\n]){0,80}\]|[^/\\\n[]){1,400})\//,
  ]
    .map((part) => part.source)
    .join('|'),
  'gm',
);

/** The string and regular expression literals of a script. Close enough for finding paths and patterns; not a parser. */
export function quotedStrings(source: string): QuotedString[] {
  const found: QuotedString[] = [];
  let line = 1;
  let counted = 0;
  for (const match of source.matchAll(TOKEN)) {
    for (; counted < match.index; counted++) if (source[counted] === '\n') line++;
    const { raw, body, regex } = match.groups ?? {};
    if (regex) found.push({ text: regex, line, isRegex: true });
    if (body) found.push({ text: raw ? body : body.replace(/\\(["'`\\/])/g, '$1'), line, isRegex: false });
    if (found.length >= MOST_STRINGS) break;
  }
  return found;
}
