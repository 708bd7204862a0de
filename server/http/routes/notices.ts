import { Readable } from 'node:stream';
import * as z from 'zod';
import { MOST_KEEP_DAYS, NOTICE_EFFECTS, type NoticePage } from '../../../shared/notice.ts';
import { countNotices, latestNotices } from '../../store/notice-queries.ts';
import { listUncheckedCalls } from '../../store/notices.ts';
import { noticesAsCsv } from '../../transcripts/csv.ts';
import { summarize } from '../../transcripts/summary.ts';
import { type Api, ApiError, type Services } from '../api.ts';

const time = z.coerce.number().min(0).max(8e15);
const limit = z.coerce.number().int().min(0).max(1000).default(50);
const filter = z.object({
  from: time.optional(),
  to: time.optional(),
  effect: z.enum(NOTICE_EFFECTS).optional(),
  guardId: z.string().optional(),
  projects: z.preprocess((value) => [value].flat(), z.array(z.string())).optional(),
  causeId: z.string().optional(),
  search: z.string().trim().max(500).optional(),
});
const page = filter.extend({ limit, offset: z.coerce.number().int().min(0).default(0) });
const period = z.object({ guards: z.string().optional(), from: time.default(0), to: time.default(8e15), limit });

export function noticesRoutes(api: Api, { monitor, transcripts }: Services): void {
  const { db } = monitor;

  api.get('/notices', { schema: { querystring: page } }, ({ query }): NoticePage => {
    return { notices: latestNotices(db, query, query.limit, query.offset), total: countNotices(db, query) };
  });

  api.get('/notices/summary', { schema: { querystring: filter } }, ({ query }) => summarize(db, query, Date.now()));

  api.get('/notices/csv', { schema: { querystring: filter } }, ({ query }, reply) =>
    reply.type('text/csv; charset=utf-8').send(Readable.from(noticesAsCsv(db, query))),
  );

  api.get('/notices/unchecked', { schema: { querystring: period } }, ({ query }) => {
    const guardIds = query.guards?.split(',') ?? transcripts.guardIds();
    return listUncheckedCalls(db, guardIds, query.from, query.to, query.limit);
  });

  api.get('/notices/import', () => transcripts.status());

  api.post('/notices/replay', { schema: { body: z.object({ guardIds: z.array(z.string()) }) } }, async ({ body }) => {
    if (await transcripts.replay(body.guardIds)) return {};
    throw new ApiError(409, 'Calls can be replayed only through a guard that is proven to work. Mend it first.');
  });

  const retention = z.object({ keepDays: z.number().int().min(1).max(MOST_KEEP_DAYS) });
  api.post('/notices/retention', { schema: { body: retention } }, async ({ body }) => {
    await transcripts.keepFor(body.keepDays);
    return body;
  });

  api.post('/notices/erase', async () => ({ erased: await transcripts.erase() }));
}
