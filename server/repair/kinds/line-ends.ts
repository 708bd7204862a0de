import { basename } from 'node:path';
import { scriptLineEnds } from '../../rules/start/script-line-ends.ts';
import type { Kind } from '../proposal.ts';
import { scriptRepair } from '../script-repair.ts';

export const lineEnds: Kind = scriptRepair({
  id: 'line-ends',
  rule: scriptLineEnds,
  title: (path) => `Give ${basename(path)} Unix line ends`,
  // latin1 gives each byte a character of its own, so every other byte stays, whatever the encoding.
  change: ({ bytes }) => ({ bytes: Buffer.from(bytes.toString('latin1').replace(/\r+\n|\r$/g, '\n'), 'latin1') }),
  note: (path) =>
    `If git converted it, \`${basename(path)} text eol=lf\` in .gitattributes keeps that from happening again.`,
});
