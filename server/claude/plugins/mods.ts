import { dirname, resolve } from 'node:path';
import { type Document, emptyDocument } from '../document.ts';
import { defineFormat, type Reader } from '../reader.ts';
import type { Hook, Source } from '../types.ts';
import { asObject, textsIn } from '../values.ts';
import { toHook } from '../written-hooks.ts';

/** The events of mods through which a call or a prompt can be stopped. */
const STOPPING = {
  PreToolUse: ['tool.call', 'tool.check', 'classic.PreToolUse'],
  UserPromptSubmit: ['prompt.submit', 'classic.UserPromptSubmit'],
};
const APPROVING = ['tool.check', 'classic.PreToolUse'];

/** Reads, without running it, which of those events a module may handle. */
const MODULE = defineFormat((file, bytes): Document => {
  const code = bytes.toString();
  const mayHideMore = /from\s*['"]\.|\bon\(\s*(?:[^\s'"]|['"][\w.]*\*)/.test(code);
  const value = Object.values(STOPPING)
    .flat()
    .filter((event) => mayHideMore || code.includes(event));
  return { ...emptyDocument(file), value };
});

/** One hook for each of a plugin's modules and each event that it could stop. */
export function modHooks(reader: Reader, document: Document, source: Source): Hook[] {
  return textsIn(asObject(document.value).modules).flatMap((module, index) => {
    const file = resolve(dirname(document.file), module);
    const handled = textsIn(reader.read(file, MODULE)?.value);
    const path = ['modules', index];
    const entry = { command: file, mayApprove: handled.some((event) => APPROVING.includes(event)) };
    return Object.entries(STOPPING)
      .filter(([, events]) => events.some((event) => handled.includes(event)))
      .map(([event]): Hook => ({ ...toHook(event, {}, entry, source, path, document.lineOf(path)), type: 'mod' }));
  });
}
