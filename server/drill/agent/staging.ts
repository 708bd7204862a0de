import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Step } from './protocol.ts';

// Only steps of a fully sandboxed drill need staging, so these changes land in a throw-away overlay.

/** Sets the files up for a step. Returns how to undo that, or null if it cannot be done. */
export function stage({ call, without }: Step, cwd: string): (() => void) | null {
  const undos: (() => void)[] = [];
  const undo = (): void => {
    for (const step of undos) step();
  };
  try {
    const { file_path: path, old_string: text } = call.input;
    // Claude Code turns down an Edit of a missing file before any hook sees it.
    if (call.tool === 'Edit' && typeof path === 'string' && typeof text === 'string' && text !== '') {
      const file = resolve(cwd, path);
      if (!existsSync(file)) undos.push(create(file, text));
    }
    if (without) undos.push(takeAway(without));
    return undo;
  } catch {
    undo();
    return null;
  }
}

function create(file: string, text: string): () => void {
  const firstNewFolder = mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  return () => rmSync(firstNewFolder ?? file, { recursive: true, force: true });
}

function takeAway(script: string): () => void {
  const aside = `${script}.guardwatch-drill`;
  renameSync(script, aside);
  return () => renameSync(aside, script);
}
