// The faults that only a watched run suggests.
import { basename } from 'node:path';
import type { Call } from '../../../shared/call.ts';
import { statOf } from '../../claude/disk.ts';
import type { Copy } from '../agent/protocol.ts';
import { codeOf } from '../anatomy/anatomy.ts';
import { isRuleLike } from '../anatomy/used-files.ts';
import type { Trace } from '../evidence.ts';
import { isWithin, realPathOrNull } from '../paths.ts';
import type { Target } from '../types.ts';
import { type Fault, missingFile, programFaults } from './catalogue.ts';

/** The guard's own imports come first. The rest are what those depend on. */
const MOST_INDIRECT_PACKAGES = 4;
const SYSTEM_FILE = /^\/(usr|etc|lib\w*|nix|opt\/homebrew|System|Library)\//;
/** It reads a file, or imports where a failure could be caught. */
const MAY_HIDE_A_LOSS =
  /(?<![\w.])open\(|\.read_(text|bytes)\(|\breadFile(Sync)?\((?!0)|\b(Bun\.file|readTextFile\w*|File\.\w+)\(|\b(try|begin|eval)\b[\s\S]{0,200}?\b(import|require)\b/;

/** Adds a fault for each package, program and file that the guard used in `copy` while it denied these canaries. */
export function withObservedFaults(
  foreseen: Fault[],
  target: Target,
  trace: Trace | null,
  copy: Copy,
  canaries: Call[],
): Fault[] {
  const code = codeOf(target);
  if (!trace) {
    const unseen: Fault = { kind: 'file-missing', subject: null, label: 'A package or file that it loads is missing' };
    return MAY_HIDE_A_LOSS.test(code) ? [...foreseen, unseen] : foreseen;
  }
  const original = (path: string): string => (isWithin(path, copy.folder) ? path.slice(copy.folder.length) : path);
  const isOwn = (path: string): boolean =>
    Boolean(statOf(path)?.isFile()) &&
    (isRuleLike(path) || !SYSTEM_FILE.test(path)) &&
    !canaries.some(({ input }) => Object.values(input).includes(path));
  const files = trace.read.map(original).filter(isOwn);
  const programs = trace.programs.map((name) => basename(name));
  const direct = trace.packages.filter((name) => code.includes(name));
  const indirect = trace.packages.filter((name) => !direct.includes(name)).slice(0, MOST_INDIRECT_PACKAGES);

  const isForeseen = ({ subject }: Fault): boolean =>
    foreseen.some(
      (fault) =>
        fault.subject && [fault.subject, realPathOrNull(fault.subject), basename(fault.subject)].includes(subject),
    );
  const observed = [
    ...programFaults(programs, target),
    ...[...direct, ...indirect].map(missingPackage),
    ...[...new Set(files)].map(missingFile),
  ].filter((fault) => !isForeseen(fault));
  // Taking a file out of the copy shows nothing if the guard finds its way to the real one.
  const escapesCopy = ({ kind, subject }: Fault): boolean =>
    kind === 'file-missing' && trace.read.includes(subject ?? '') && !trace.read.includes(copy.folder + subject);
  return [...foreseen, ...observed].map((fault) => (escapesCopy(fault) ? { ...fault, changes: undefined } : fault));
}

function missingPackage(name: string): Fault {
  const label = `${name} is not installed`;
  return { kind: 'package-missing', subject: name, label, changes: [], withoutPackage: name };
}
