import { Webhook } from 'standardwebhooks';
import type { News } from '../message.ts';
import type { Post } from './post.ts';

/** Signed as Standard Webhooks says, so any of its libraries can verify it. */
export function webhookPost(url: URL, secret: string, { id, type, incident }: News, now: number): Post {
  const ended = type === 'resolved';
  const body = JSON.stringify({
    type: ended ? 'incident.resolved' : 'incident.opened',
    timestamp: new Date((ended && incident.resolvedAt) || incident.openedAt).toISOString(),
    // An opening that is delivered late still tells of an open incident; its end follows.
    data: ended ? incident : { ...incident, open: true, resolvedAt: null, ending: null },
  });
  const headers = {
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now / 1000)),
    'webhook-signature': new Webhook(secret).sign(id, new Date(now), body),
  };
  return { url, body, headers, gone: [410], refused: [400, 413, 422] };
}
