import * as z from 'zod/mini';
import { bash, type Call } from './call.ts';

export const callSchema: z.ZodMiniType<Call> = z
  .object({ tool: z.string().check(z.minLength(1)), input: z.record(z.string(), z.unknown()) })
  // With no command every guard would pass it, which would read as a gap.
  .check(
    z.refine(
      ({ tool, input }) => tool.toLowerCase() !== 'bash' || typeof input.command === 'string',
      'A Bash call needs a "command".',
    ),
  );

/** A call as users write it: a string is a Bash command. */
export const writtenCallSchema: z.ZodMiniType<Call> = z.union([
  z.pipe(z.string().check(z.minLength(1)), z.transform(bash)),
  callSchema,
]);
