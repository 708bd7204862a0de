import { basename } from 'node:path';
import { scriptBom as rule } from '../../rules/start/script-bom.ts';
import type { Kind } from '../proposal.ts';
import { scriptRepair } from '../script-repair.ts';

export const scriptBom: Kind = scriptRepair({
  id: 'script-bom',
  rule,
  title: (path) => `Remove the byte order mark from ${basename(path)}`,
  change: ({ bytes }) => ({ bytes: bytes.subarray(bytes.indexOf('#!')) }),
});
