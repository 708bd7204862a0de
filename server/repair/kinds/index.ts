import type { Kind } from '../proposal.ts';
import { anchorPath } from './anchor-path.ts';
import { blockOnFailure } from './block-on-failure.ts';
import { entryShape } from './entry-shape.ts';
import { eventName } from './event-name.ts';
import { executeBit } from './execute-bit.ts';
import { expandPath } from './expand-path.ts';
import { jsonSyntax } from './json-syntax.ts';
import { lineEnds } from './line-ends.ts';
import { matcher } from './matcher.ts';
import { movedFolder } from './moved-folder.ts';
import { onFailureSpelling } from './on-failure-spelling.ts';
import { quotePath } from './quote-path.ts';
import { runWithBash } from './run-with-bash.ts';
import { scriptBom } from './script-bom.ts';
import { timeoutLength } from './timeout-length.ts';
import { timeoutType } from './timeout-type.ts';
import { unreadPlace } from './unread-place.ts';

/** In the order that they are tried: a hook must load, be chosen and start before it is set to block. */
export const KINDS: Kind[] = [
  jsonSyntax,
  timeoutType,
  entryShape,
  eventName,
  unreadPlace,
  matcher,
  expandPath,
  quotePath,
  movedFolder,
  executeBit,
  lineEnds,
  scriptBom,
  runWithBash,
  anchorPath,
  timeoutLength,
  onFailureSpelling,
  blockOnFailure,
];
