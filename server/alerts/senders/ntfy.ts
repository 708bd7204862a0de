import { fit, type Message } from '../message.ts';
import type { Post } from './post.ts';

/** Past 4,096 bytes ntfy turns a message into an attachment. */
const TEXT_BYTES = 3500;

/** `https://ntfy.sh/topic` as the server's root and the topic; null if it names no topic. */
export function splitTopic(address: URL): { root: URL; topic: string } | null {
  const [, folder, topic] = /^(.*\/)([\w-]{1,64})\/?$/.exec(address.pathname) ?? [];
  return folder && topic ? { root: Object.assign(new URL(address), { pathname: folder }), topic } : null;
}

/** JSON to the server's root, so that no text has to go into a header. */
export function ntfyPost(address: URL, { title, lines, footer, urgent }: Message): Post {
  const { root = address, topic } = splitTopic(address) ?? {};
  const body = {
    topic,
    title: fit(title, 250),
    message: `${fit(lines.join('\n'), TEXT_BYTES, String, Buffer.byteLength)}\n${footer}`,
    priority: urgent ? 4 : 3,
    tags: urgent ? ['rotating_light'] : [],
  };
  return { url: root, body: JSON.stringify(body), gone: [], refused: [400, 401, 403, 404, 413] };
}
