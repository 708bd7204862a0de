import * as z from 'zod';
import { REMOTE_KINDS } from '../../../shared/alerts.ts';
import { addChannel, findChannels, removeChannel, setDesktop } from '../../alerts/channels.ts';
import type { Api, Services } from '../api.ts';

const channelId = z.object({ id: z.string().max(100) });
const newChannel = z.object({ kind: z.enum(REMOTE_KINDS), url: z.string() });

export function alertsRoutes(api: Api, { monitor, alerts }: Services): void {
  const { db } = monitor;
  function changed<Result>(result: Result): Result {
    monitor.events.emit('changed', 'alerts');
    return result;
  }

  api.get('/alerts', () => ({ channels: alerts.list() }));
  api.post('/alerts/add', { schema: { body: newChannel } }, ({ body }) => changed(addChannel(db, body.kind, body.url)));
  api.post('/alerts/test', { schema: { body: channelId } }, ({ body }) => alerts.test(body.id));
  api.post('/alerts/remove', { schema: { body: channelId } }, ({ body }) => {
    removeChannel(db, findChannels(db, body.id)[0]);
    return changed({});
  });
  api.post('/alerts/desktop', { schema: { body: z.object({ on: z.boolean() }) } }, ({ body }) => {
    setDesktop(db, body.on);
    return changed({});
  });
}
