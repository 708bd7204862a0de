import type { Channel } from '../store/channels.ts';
import { composeMessage, type News } from './message.ts';
import { notifyDesktop } from './senders/desktop.ts';
import { discordPost } from './senders/discord.ts';
import { ntfyPost } from './senders/ntfy.ts';
import { type Failure, post } from './senders/post.ts';
import { slackPost } from './senders/slack.ts';

const POSTS = { slack: slackPost, discord: discordPost, ntfy: ntfyPost };

export function isReadByPeople({ kind }: Channel): boolean {
  return kind !== 'webhook';
}

/** One attempt; null means delivered. People get all the news in one message, a webhook only the first piece. */
export async function send(
  channel: Channel,
  news: [News, ...News[]],
  dashboard: string | null,
  stop?: AbortSignal,
): Promise<Failure | null> {
  if (channel.kind === 'webhook') {
    const { webhookPost } = await import('./senders/webhook.ts');
    return post(webhookPost(new URL(channel.url), channel.secret ?? '', news[0], Date.now()), stop);
  }
  const message = composeMessage(news, dashboard, Date.now());
  if (channel.kind === 'desktop') return notifyDesktop(message, stop);
  return post(POSTS[channel.kind](new URL(channel.url), message), stop);
}
