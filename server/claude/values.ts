export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function asText(value: unknown): string | null {
  return typeof value === 'string' ? value : null;
}

export function textsIn(value: unknown): string[] {
  return asList(value).filter((item) => typeof item === 'string');
}

/** Undefined, which no JSON text stands for, when it does not parse. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whether the text equals the pattern, in which `*` stands for any run of characters. Never backtracks. */
export function matchesWildcards(pattern: string, text: string): boolean {
  return matchesPieces(pattern.split('*'), text);
}

/** Whether the text is these pieces in order, with anything between them. */
export function matchesPieces([first = '', ...pieces]: string[], text: string): boolean {
  const last = pieces.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const piece of pieces) {
    const found = text.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return text.length - last.length >= position && text.endsWith(last);
}

/** As `String` would, but a parsed object's own `toString` key cannot make it throw. */
export function asVariable(value: unknown): string {
  if (Array.isArray(value)) return value.map((item) => (typeof item === 'object' ? '' : String(item))).join(',');
  return isObject(value) ? '[object Object]' : String(value);
}

/** Builds the value when it is first asked for. */
export function lazily<T>(build: () => T): () => T {
  let built: { value: T } | undefined;
  return () => {
    built ??= { value: build() };
    return built.value;
  };
}
