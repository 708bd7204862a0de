import { isIP } from 'node:net';
import type { RemoteKind } from '../../shared/alerts.ts';
import { splitTopic } from './senders/ntfy.ts';

const MAX_LENGTH = 2000;

/** A mistake in what the user asked for. Its message never repeats an address. */
export class ChannelError extends Error {
  readonly statusCode = 400;
}

/** Checks an address as it was typed or pasted, and returns it in its normal form. */
export function parseAddress(kind: RemoteKind, text: string): string {
  const typed = text.trim();
  if (typed.length > MAX_LENGTH) throw new ChannelError(`The address is longer than ${MAX_LENGTH} characters.`);
  if (/\s/.test(typed)) throw new ChannelError('The address has a space or a line break in it. Give one address.');
  if (!/^https?:\/\//i.test(typed) || !URL.canParse(typed))
    throw new ChannelError('That is not a web address. It should start with https://.');
  const url = new URL(typed);
  if (url.protocol === 'http:' && !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname))
    throw new ChannelError('Use https://. The address is a secret, so http:// is only for this machine (127.0.0.1).');
  if (kind === 'ntfy' && !splitTopic(url))
    throw new ChannelError(
      'End the address with the topic (letters, digits, - and _), as in https://ntfy.sh/my-topic.',
    );
  return url.href;
}

/** Enough to tell channels apart. Some services put the secret into a subdomain, so that goes too. */
export function destinationOf(address: string): string {
  const { host, hostname } = new URL(address);
  return isIP(hostname) ? host : host.split('.').slice(-2).join('.');
}
