import { isMap, isScalar, parseDocument } from 'yaml';
import type { DrilledEvent } from './agent/protocol.ts';

/** An agent's file without its hooks for other events. The session's main agent runs those as its own. */
export function silenceFrontmatter(bytes: Buffer, event: DrilledEvent): Buffer {
  const text = bytes.toString().replace(/(?<=^\ufeff?---\s*\n)[\s\S]*?(?=---)/, (yaml) => {
    const document = parseDocument(yaml);
    const hooks = document.get('hooks');
    if (document.errors.length > 0 || !isMap(hooks)) return yaml;
    hooks.items = hooks.items.filter(({ key }) => isScalar(key) && key.value === event);
    return document.toString();
  });
  return Buffer.from(text);
}
