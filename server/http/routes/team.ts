import { isAbsolute, join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { EXPORT_FORMATS, PERIOD_DAYS } from '../../../shared/team.ts';
import { errorMessage } from '../../../shared/wording.ts';
import { EXPORTS } from '../../team/export/formats.ts';
import { type Api, ApiError, type Services } from '../api.ts';

const days = z._default(
  z.coerce.number().check(z.int(), z.minimum(1), z.maximum(PERIOD_DAYS.longest)),
  PERIOD_DAYS.usual,
);
const name = z.optional(z.string());
const folder = z.string();

export function teamRoutes(api: Api, { team, monitor }: Services): void {
  function fullPath(typed: string): string {
    const path = /^~(\/|$)/.test(typed) ? join(monitor.machine.home, typed.slice(1)) : typed;
    if (!isAbsolute(path)) throw new ApiError(400, 'Give the full path of the folder, starting with / or ~/.');
    return resolve(path);
  }

  async function refuseInDemo(): Promise<void> {
    if (monitor.demo) throw new ApiError(409, 'The demo shows a sample team, and shares nothing.');
  }

  api.get('/team', { schema: { querystring: z.object({ days }) } }, async ({ query }, reply) =>
    reply.type('application/json; charset=utf-8').send(await team.viewer.view(query.days)),
  );

  const wanted = z.object({ machine: z.string(), ids: z.string() });
  api.get('/team/timelines', { schema: { querystring: wanted } }, async ({ query }) => {
    const timelines = await team.viewer.timelines(query.machine, query.ids.split(',')).catch(refuse);
    if (!timelines) throw new ApiError(404, 'There is no report from that machine.');
    return timelines;
  });

  const exported = z.object({ days, format: z.enum(EXPORT_FORMATS) });
  api.get('/team/export', { schema: { querystring: exported } }, async ({ query }, reply) => {
    const text = await team.viewer.export(query.format, query.days).catch(refuse);
    return reply
      .type(`${EXPORTS[query.format].mediaType}; charset=utf-8`)
      .header('content-disposition', 'attachment')
      .send(text);
  });

  api.post('/team/sign-off', { schema: { body: z.object({ note: z.string() }) } }, async ({ body }) => {
    await team.viewer.signOff(body.note).catch(refuse);
    return {};
  });

  api.get('/team/settings', () => team.settings());

  api.get('/team/preview', { schema: { querystring: z.object({ name }) } }, ({ query }) =>
    team.preview(query.name).catch(refuse),
  );

  api.post('/team/share', { preHandler: refuseInDemo, schema: { body: z.object({ folder, name }) } }, ({ body }) =>
    team.share(fullPath(body.folder), body.name).catch(refuse),
  );

  api.post('/team/stop', async () => ({ removed: await team.stopSharing().catch(refuse) }));

  const chosen = z.object({ folder: z.nullable(folder) });
  api.post('/team/folder', { preHandler: refuseInDemo, schema: { body: chosen } }, async ({ body }) => {
    await team.chooseReviewFolder(body.folder === null ? null : fullPath(body.folder)).catch(refuse);
    return team.settings();
  });

  api.post(
    '/team/metrics',
    { preHandler: refuseInDemo, schema: { body: z.object({ on: z.boolean() }) } },
    ({ body }) => {
      team.switchMetrics(body.on);
      return team.settings();
    },
  );
}

/** What goes wrong here is a folder or a name that the user gave. */
function refuse(error: unknown): never {
  throw new ApiError(400, errorMessage(error));
}
