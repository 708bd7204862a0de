import * as z from 'zod';
import type { SettingsError } from '../../shared/drill.ts';
import { redact } from '../../shared/redact.ts';
import { realPathOf } from '../claude/disk.ts';
import type { Hook, Setup } from '../claude/types.ts';
import { commandLineOf } from '../probe/anatomy/anatomy.ts';
import type { DrilledEvent } from './agent/protocol.ts';
import { runsInDrill, silencedCommand } from './silence.ts';

const listingSchema = z.object({
  hooks: z.array(z.object({ event: z.string(), commandText: z.string().optional(), disabled: z.unknown().optional() })),
  errors: z
    .array(z.object({ file: z.string().optional(), path: z.string().optional(), message: z.string() }))
    .default([]),
});

/** Claude Code's own account of the hooks that it loads. */
export interface Listing {
  errors: SettingsError[];
  /** Whether it lists this command hook as one that runs. It lists no managed, skill or agent hooks. */
  loads(hook: Hook): boolean;
  /** The error for which it dropped this hook with the rest of its file. */
  dropped(hook: Hook): SettingsError | null;
}

/** Null if the answer is not as it was in the versions measured: the request is undocumented. */
export function readListing(answer: unknown, setup: Setup, drilled: DrilledEvent): Listing | null {
  const { data } = listingSchema.safeParse(answer);
  if (!data) return null;
  const isFile = (a: string, b: string): boolean => realPathOf(a) === realPathOf(b);
  const errors = data.errors.map(({ file = '', path, message }) => ({
    file,
    message: redact(path ? `${path}: ${message}` : message),
  }));
  const entriesFor = (hook: Hook): typeof data.hooks => {
    const command = runsInDrill(hook, drilled) ? hook.command : silencedCommand(hook.command);
    const text = commandLineOf({ ...hook, command });
    return data.hooks.filter(({ event, commandText }) => event === hook.event && commandText === text);
  };
  return {
    errors,
    loads: (hook) => entriesFor(hook).some(({ disabled }) => !disabled),
    dropped(hook) {
      const { file, kind } = hook.source;
      if (!['user', 'project', 'local'].includes(kind) || entriesFor(hook).length > 0) return null;
      // A switch can keep hooks off the list while their file has only a harmless mistake.
      if (hook.notLoaded?.code === 'switched-off') return null;
      // A neighbour that is listed, and that no other file could have brought, shows that the file did load.
      const neighbours = setup.hooks.filter((other) => other.source.file === file);
      const hasCopy = (one: Hook): boolean =>
        setup.hooks.some((other) => other.command === one.command && other.source.file !== file);
      if (neighbours.some((other) => entriesFor(other).length > 0 && !hasCopy(other))) return null;
      return errors.find((error) => isFile(error.file, file)) ?? null;
    },
  };
}
