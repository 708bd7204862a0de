import { decodeText, encodeText } from '../claude/document.ts';
import type { Hook, JsonPath } from '../claude/types.ts';
import { type Edit, Refusal } from './draft.ts';
import { removeValue, setValue } from './json-text.ts';

const NEW_FILE = { bytes: Buffer.from('{}\n'), mode: 0o644 };

/** An edit to the text of a JSON file, which keeps its encoding and byte order mark. A missing file is created. */
export function editSettings(path: string, change: (text: string) => string): Edit {
  return {
    path,
    change(file) {
      const { bytes, mode } = file ?? NEW_FILE;
      const { text, encoding } = decodeText(bytes);
      if (!/\.jsonc?$/i.test(path))
        throw new Refusal(`${path} is not a JSON file, and guardwatch edits no front matter.`);
      if (!encodeText(text, encoding).equals(bytes))
        throw new Refusal(`${path} has bytes that are not valid text, and an edit would lose them.`);
      return { bytes: encodeText(change(text.trim() ? text : `{}${text}`), encoding), mode };
    },
  };
}

/** Sets keys of the object at `at`, and removes those whose value is undefined. */
export function setKeys(file: string, at: JsonPath, values: Record<string, unknown>): Edit {
  return editSettings(file, (text) =>
    Object.entries(values).reduce(
      (edited, [key, value]) =>
        value === undefined ? removeValue(edited, [...at, key]) : setValue(edited, [...at, key], value),
      text,
    ),
  );
}

export function setOptions(hook: Hook, options: Record<string, unknown>): Edit {
  return setKeys(hook.source.file, hook.path, options);
}

export function groupPathOf({ path }: Hook): JsonPath {
  return path.slice(0, -2);
}
