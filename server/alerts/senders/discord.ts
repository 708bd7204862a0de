import { fit, type Message } from '../message.ts';
import type { Post } from './post.ts';

const SUPPRESS_EMBEDS = 1 << 2;

export function discordPost(address: URL, { title, lines, footer, urgent }: Message): Post {
  const url = new URL(address);
  // Without this, a message that Discord fails to save gives no error.
  url.searchParams.set('wait', 'true');
  // The parts add up to less than the 2,000 characters that a message may have.
  const content = [
    `${urgent ? '🚨 ' : ''}**${fit(title, 400, withoutMarkdown)}**`,
    fit(lines.join('\n'), 1350, withoutMarkdown),
    fit(footer, 200, withoutMarkdown),
  ].join('\n');
  const body = { content, allowed_mentions: { parse: [] }, flags: SUPPRESS_EMBEDS };
  return { url, body: JSON.stringify(body), gone: [401, 404], refused: [400, 403] };
}

function withoutMarkdown(character: string): string {
  return /[\\*_~`|<>#[\]]/.test(character) ? `\\${character}` : character;
}
