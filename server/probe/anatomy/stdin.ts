import type { Command } from 'unbash';
import type { HookFile } from '../types.ts';
import { nodesUnder, shellNodes, wordsOf } from './shell.ts';

/** A stretch of a script that consumes the hook's input. */
export interface StdinReader {
  start: number;
  end: number;
  /** The same code, reading this file instead. */
  fromFile(path: string): string;
}

/** The places where a script reads its standard input, in order. */
export function stdinReaders({ language, text }: Pick<HookFile, 'language' | 'text'>): StdinReader[] {
  if (language === 'shell') return shellReaders(text);
  return [...text.matchAll(/\bsys\.stdin\b(?!\.isatty)|(?<=readFileSync\()0/g)].map((match) => ({
    start: match.index,
    end: match.index + match[0].length,
    fromFile: (path) => (language === 'python' ? `open('${path}')` : `'${path}'`),
  }));
}

function shellReaders(text: string): StdinReader[] {
  const nodes = shellNodes(text);
  const fed = new Set(
    nodes.flatMap((node) => (node.type === 'Pipeline' ? node.commands.slice(1).flatMap(nodesUnder) : [])),
  );
  return nodes
    .filter((node) => node.type === 'Command')
    .filter((command) => !fed.has(command) && consumesInput(command))
    .map(({ pos, end }) => ({ start: pos, end, fromFile: (path) => `${text.slice(pos, end)} <'${path}'` }));
}

function consumesInput(command: Command): boolean {
  const [name, ...words] = wordsOf(command).map((word) => word.value);
  const operands = words.filter((word) => !word.startsWith('-'));
  if (command.redirects.some(({ operator }) => operator.startsWith('<'))) return false;
  if (name === 'jq') return operands.length <= 1 && !words.some((word) => /^-\w*n/.test(word));
  if (name === 'grep') return operands.length === 1;
  return name === 'cat' ? operands.length === 0 : name === 'tee' || words.some((word) => word.includes('stdin'));
}
