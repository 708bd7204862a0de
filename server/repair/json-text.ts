// Edits to JSON text that touch nothing but the value concerned. jsonc-parser's own `modify` reformats whole lines, and
// takes the first of two equal keys where Claude Code takes the last.
import { getNodeValue, type Node, parseTree } from 'jsonc-parser';
import type { JsonPath } from '../claude/types.ts';
import { Refusal } from './draft.ts';

export function valueAt(text: string, path: JsonPath): unknown {
  const node = nodeAt(text, path);
  return node && getNodeValue(node);
}

/** Replaces a value, or adds it as the last of its object or list, creating what is missing on the way. */
export function setValue(text: string, path: JsonPath, value: unknown): string {
  const node = nodeAt(text, path);
  if (node) return splice(text, node.offset, endOf(node), render(text, value, lineStartAt(text, node.offset)));
  const key = path.at(-1);
  if (key === undefined) throw new Refusal('The file holds no JSON.');
  const parent = nodeAt(text, path.slice(0, -1));
  const isList = typeof key === 'number';
  if (parent && parent.type !== (isList ? 'array' : 'object'))
    throw new Refusal(`"${path.at(-2) ?? 'The file'}" is not ${isList ? 'a list' : 'an object'}.`);
  const last = parent?.children?.at(-1);
  if (!last) return setValue(text, path.slice(0, -1), isList ? [value] : { [key]: value });

  const [lastKey, lastValue] = last.children ?? [];
  const name =
    !isList && lastKey && lastValue ? JSON.stringify(key) + text.slice(endOf(lastKey), lastValue.offset) : '';
  const gap = text.slice(text.slice(0, last.offset).trimEnd().length, last.offset);
  const added = `,${gap}${name}${render(text, value, gap.includes('\n') ? lineStartAt(text, last.offset) : '')}`;
  return splice(text, endOf(last), endOf(last), added);
}

export function appendItems(text: string, path: JsonPath, items: unknown[]): string {
  const length = nodeAt(text, path)?.children?.length ?? 0;
  return items.reduce<string>((edited, item, index) => setValue(edited, [...path, length + index], item), text);
}

export function renameKey(text: string, path: JsonPath, name: string): string {
  const key = nodeAt(text, path)?.parent?.children?.[0];
  return key ? splice(text, key.offset, endOf(key), JSON.stringify(name)) : text;
}

/** Takes a key or an item out, with one of the commas beside it. */
export function removeValue(text: string, path: JsonPath): string {
  const node = nodeAt(text, path);
  const member = node?.parent?.type === 'property' ? node.parent : node;
  const container = member?.parent;
  if (!member || !container?.children) return text;
  const index = container.children.indexOf(member);
  const [previous, next] = [container.children[index - 1], container.children[index + 1]];
  if (next) return splice(text, member.offset, next.offset, '');
  return previous
    ? splice(text, endOf(previous), endOf(member), '')
    : splice(text, container.offset + 1, endOf(container) - 1, '');
}

function nodeAt(text: string, path: JsonPath): Node | undefined {
  let node = parseTree(text);
  for (const key of path) {
    node =
      node?.type === 'object'
        ? node.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1]
        : node?.children?.[key as number];
  }
  return node;
}

/** In the file's own indentation. With no `lineStart`, on one line. */
function render(text: string, value: unknown, lineStart: string): string {
  if (!lineStart) return JSON.stringify(value);
  const step = /\n([ \t]+)"/.exec(text)?.[1] ?? '  ';
  return JSON.stringify(value, null, step).replaceAll('\n', lineStart);
}

/** The line end and indentation that lead to this offset's line; empty in a file of one line. */
function lineStartAt(text: string, offset: number): string {
  const line = text.slice(text.lastIndexOf('\n', offset) + 1, offset);
  const lineEnd = /\r?\n/.exec(text)?.[0];
  const isOneLine = !text.trim().includes('\n') && text.trim() !== '{}';
  return lineEnd && !isOneLine ? lineEnd + line.slice(0, line.length - line.trimStart().length) : '';
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function splice(text: string, from: number, to: number, inserted: string): string {
  return text.slice(0, from) + inserted + text.slice(to);
}
