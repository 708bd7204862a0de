import type { Topic } from '../../../shared/status.ts';
import type { Monitor } from '../../guards/monitor.ts';
import type { Access } from '../access.ts';
import type { Api } from '../api.ts';

/** A topic goes out at once, and then at most this often: a round of probes must not keep the page fetching. */
const REST_MS = 60;

export function eventsRoute(api: Api, access: Access, { events }: Monitor): void {
  api.get('/events', { sse: 'only' }, async ({ caller }, { sse }) => {
    const pending = new Set<Topic>();
    let timer: NodeJS.Timeout | undefined;
    const flush = (): void => {
      timer = pending.size > 0 ? setTimeout(flush, REST_MS) : undefined;
      for (const topic of pending) sse.send(topic).catch(() => sse.close());
      pending.clear();
    };
    const onChange = (topic: Topic): void => {
      pending.add(topic);
      timer ??= setTimeout(flush);
    };
    const onRevoked = (id: string): void => {
      if (id === caller) sse.close();
    };
    events.on('changed', onChange);
    access.on('revoked', onRevoked);
    sse.onClose(() => {
      clearTimeout(timer);
      events.off('changed', onChange);
      access.off('revoked', onRevoked);
    });
    sse.keepAlive();
    await sse.send('status');
  });
}
