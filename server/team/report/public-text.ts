import { redact } from '../../../shared/redact.ts';
import { shorten } from '../../../shared/wording.ts';

const LONGEST = 120;
const ADDRESS = /[a-z][a-z0-9+.-]*:\/\/[^\s|,)]*/gi;
const ABSOLUTE_PATH = /(?<![\p{L}\p{N}_.])(?:~?\\?\/|[a-z]:[\\/])[^|,)]+/giu;

/** A name or a matcher, fit to leave the machine: no secret, address or absolute path. */
export function publicText(text: string): string {
  // Cut generously first, so that the patterns never meet a huge text, and finally once no secret can be halved.
  const plain = text.slice(0, 2000).replace(ADDRESS, '[address]').replace(ABSOLUTE_PATH, '[path]');
  return shorten(redact(plain), LONGEST);
}
