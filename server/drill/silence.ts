import { applyEdits, type Edit, type Node, parseTree } from 'jsonc-parser';
import { parseDocument } from 'yaml';
import { decodeText, encodeText } from '../claude/document.ts';
import type { Hook } from '../claude/types.ts';
import { sha256 } from '../probe/anatomy/read-file.ts';
import type { DrilledEvent } from './agent/protocol.ts';
import { isWithheld } from './environment.ts';

/** Settings that name a program which hands out credentials. */
const HELPERS = [
  'apiKeyHelper',
  'otelHeadersHelper',
  'proxyAuthHelper',
  'awsAuthRefresh',
  'awsCredentialExport',
  'gcpAuthRefresh',
];

/** An `if` rule that no call meets. On an event with no tool, any `if` keeps a hook from running. */
const NEVER = 'GuardwatchNoSuchTool';

/** Only command hooks are drilled: the others need a network or a model. */
export function runsInDrill({ event, type }: Pick<Hook, 'event' | 'type'>, drilled: DrilledEvent): boolean {
  return event === drilled && type === 'command';
}

/** Does nothing, and can still be told from other commands in Claude Code's list of hooks. */
export function silencedCommand(command: string): string {
  return `: ${sha256(command).slice(0, 16)}`;
}

/**
 * A settings or plugin file in which only the event's command hooks can run, and no credential is left. Values are
 * swapped for others of their type and nothing is removed, so the file is as valid or invalid as it was.
 */
export function silenceJson(bytes: Buffer, event: DrilledEvent): Buffer {
  const { text, encoding } = decodeText(bytes);
  const root = parseTree(text);
  const edits = root ? [...hookEdits(root, event), ...credentialEdits(root), ...bashSandboxEdits(root)] : [];
  return edits.length === 0 ? bytes : encodeText(applyEdits(text, edits), encoding);
}

/** The same for an agent's file, whose hooks the session's main agent runs as its own. JSON is YAML too. */
export function silenceFrontmatter(bytes: Buffer, event: DrilledEvent): Buffer {
  const text = bytes.toString().replace(/(?<=^\ufeff?---\s*\n)[\s\S]*?(?=---)/, (yaml) => {
    const document = parseDocument(yaml);
    return document.errors.length > 0 ? yaml : `${silenceJson(Buffer.from(JSON.stringify(document)), event)}\n`;
  });
  return Buffer.from(text);
}

/** Hooks are `{EVENT: [{hooks: [handler]}]}` at any depth: settings, manifests and catalogues nest them differently. */
function hookEdits(node: Node, drilled: DrilledEvent): Edit[] {
  if (node.type === 'array') return itemsOf(node).flatMap((item) => hookEdits(item, drilled));
  return propertiesOf(node).flatMap(([key, value]) => {
    const handlers = itemsOf(value)
      .flatMap((group) => valuesAt(group, 'hooks').flatMap(itemsOf))
      .filter((handler) => valuesAt(handler, 'type').length > 0);
    if (handlers.length === 0) return hookEdits(value, drilled);
    const isSilenced = (handler: Node): boolean =>
      !runsInDrill({ event: key, type: valuesAt(handler, 'type').at(-1)?.value }, drilled);
    return handlers.filter(isSilenced).flatMap(silenceHandler);
  });
}

function silenceHandler(handler: Node): Edit[] {
  const conditions = valuesAt(handler, 'if');
  return [
    ...(conditions.length ? [] : [{ offset: handler.offset + 1, length: 0, content: `"if": "${NEVER}",` }]),
    ...conditions.flatMap((node) => replaceText(node, NEVER)),
    // In case a later version reads `if` differently.
    ...valuesAt(handler, 'command').flatMap((node) => replaceText(node, silencedCommand(String(node.value)))),
  ];
}

function credentialEdits(root: Node): Edit[] {
  const variables = valuesAt(root, 'env').flatMap(propertiesOf);
  return [
    ...HELPERS.flatMap((key) => valuesAt(root, key)).flatMap((node) => replaceText(node, '')),
    ...variables.filter(([name, { children }]) => isWithheld(name) && !children).map(([, node]) => replace(node, '')),
  ];
}

/** Claude Code's own Bash sandbox has no bearing on hooks, and may not start within the drill's. */
function bashSandboxEdits(root: Node): Edit[] {
  const switches = valuesAt(root, 'sandbox').flatMap((sandbox) => valuesAt(sandbox, 'enabled'));
  return switches.filter(({ value }) => value === true).map((node) => replace(node, false));
}

/** An empty text or another type may be what makes the file invalid, so it stays. */
function replaceText(node: Node, text: string): Edit[] {
  return node.type === 'string' && (node.value !== '' || text === NEVER) ? [replace(node, text)] : [];
}

function replace({ offset, length }: Node, value: string | boolean): Edit {
  return { offset, length, content: JSON.stringify(value) };
}

function itemsOf(node: Node): Node[] {
  return node.type === 'array' ? (node.children ?? []) : [];
}

function propertiesOf(node: Node): [key: string, value: Node][] {
  if (node.type !== 'object') return [];
  return (node.children ?? []).flatMap(({ children: [key, value] = [] }) => (key && value ? [[key.value, value]] : []));
}

/** A key may be written more than once. */
function valuesAt(node: Node, key: string): Node[] {
  return propertiesOf(node).flatMap(([name, value]) => (name === key ? [value] : []));
}
