import { basename } from 'node:path';
import { readCommandLine, type SimpleCommand, UNKNOWN } from './simple-commands.ts';
import { matchesPieces } from './values.ts';

/** Programs that run the rest of their arguments: the options that take a value, and the operands before the command. */
const WRAPPERS = new Map<string, { valued?: RegExp; operands?: number }>(
  Object.entries({
    env: { valued: /^-[uC]$/ },
    sudo: { valued: /^-[ugCDhpRrTtU]$/ },
    doas: { valued: /^-[uC]$/ },
    timeout: { valued: /^-[sk]$/, operands: 1 },
    nice: { valued: /^-n$/ },
    ionice: { valued: /^-[cn]$/ },
    stdbuf: { valued: /^-[ioe]$/ },
    xargs: { valued: /^-[InPLdEsa]$/ },
    watch: { valued: /^-n$/ },
    strace: { valued: /^-[eop]$/ },
    exec: { valued: /^-a$/ },
    flock: { valued: /^-[wE]$/, operands: 1 },
    chrt: { operands: 1 },
    taskset: { operands: 1 },
    command: {},
    builtin: {},
    noglob: {},
    nohup: {},
    setsid: {},
    time: {},
  }),
);

/** Whether a hook with `if: "Bash(pattern)"` runs. Where Claude Code cannot tell, it does. */
export function commandMatches(pattern: string, commandLine: string, throughWrappers: boolean): boolean {
  const { commands, known } = readCommandLine(commandLine);
  if (known === 'nothing') return true;
  if (known === 'names') {
    const namesOnly = /^[^\s*]*(:| )?\*$/.test(pattern.trim());
    if (!namesOnly || commands.some(({ words }) => unwrap(words)?.[0]?.includes(UNKNOWN))) return true;
  }
  const forms = throughWrappers ? allForms : plainForms;
  return commands.flatMap(forms).some((text) => textMatches(pattern, text));
}

/** Whether a permission rule `Bash(pattern)` names one of the commands. */
export function commandIsNamed(pattern: string, commandLine: string): boolean {
  return readCommandLine(commandLine)
    .commands.flatMap(allForms)
    .some((text) => textMatches(pattern, text));
}

function plainForms({ words }: SimpleCommand): string[] {
  return words[0] === 'xargs' ? [words.join(' '), words.slice(1).join(' ')] : [words.join(' ')];
}

function allForms({ words, source }: SimpleCommand): string[] {
  const forms = [source];
  for (let rest: string[] | null = words; rest?.length; rest = unwrap(rest)) forms.push(rest.join(' '));
  return forms;
}

function unwrap([program = '', ...args]: string[]): string[] | null {
  const wrapper = WRAPPERS.get(basename(program));
  if (!wrapper || (program === 'command' && /^-[vV]/.test(args[0] ?? ''))) return null;
  let operands = wrapper.operands ?? 0;
  for (let index = 0; index < args.length; index++) {
    const word = args[index] ?? '';
    if (wrapper.valued?.test(word)) index++;
    else if (!/^(-|\w+=)/.test(word) && operands-- === 0) return args.slice(index);
  }
  return null;
}

function textMatches(written: string, text: string): boolean {
  const tidy = (value: string): string => value.trim().replace(/[ \t]+/g, ' ');
  const [pattern, command] = [tidy(written), tidy(text)];
  if (/.:\*$/s.test(pattern)) return `${command} `.startsWith(`${pattern.slice(0, -2)} `);
  const pieces = pattern.split(/(?<!\\)\*/).map((piece) => piece.replaceAll('\\*', '*'));
  // `git push *` also covers a bare `git push`.
  return matchesPieces(pieces, command) || (pieces.length === 2 && pieces[1] === '' && pieces[0] === `${command} `);
}
