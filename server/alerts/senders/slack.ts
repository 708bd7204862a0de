import { asEntity, fit, type Message } from '../message.ts';
import type { Post } from './post.ts';

const SECTION_LIMIT = 3000;

/** `plain_text` keeps Slack from reading a name as a mention, a link or an emoji. */
export function slackPost(url: URL, { title, lines, footer, urgent }: Message): Post {
  const plain = (text: string) => ({ type: 'plain_text', text: fit(text, SECTION_LIMIT, asEntity), emoji: false });
  const headline = plain(`${urgent ? '🚨 ' : ''}${title}`);
  const body = {
    // What a phone's notification shows.
    text: headline.text,
    mrkdwn: false,
    blocks: [
      { type: 'section', text: headline },
      { type: 'section', text: plain(lines.join('\n')) },
      { type: 'context', elements: [plain(footer)] },
    ],
  };
  return { url, body: JSON.stringify(body), gone: [404, 410], refused: [400, 403] };
}
