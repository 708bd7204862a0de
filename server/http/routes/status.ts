import * as z from 'zod/mini';
import { DAY } from '../../../shared/time.ts';
import { readOverview, readStatus, readSummary } from '../../daemon/status.ts';
import { readTimeline } from '../../daemon/timeline.ts';
import type { Api, Services } from '../api.ts';

const MOST_TIMELINES = 200;

const time = z.optional(z.coerce.number('must be a time in milliseconds since 1970'));
const idList = z.pipe(
  z.pipe(
    z.string('must list guard ids'),
    z.transform((text) => text.split(',').filter(Boolean)),
  ),
  z.array(z.string()).check(z.maxLength(MOST_TIMELINES, `may list at most ${MOST_TIMELINES} guards`)),
);

export function statusRoutes(api: Api, { monitor }: Services): void {
  api.get('/status', () => readStatus(monitor));
  api.get('/overview', () => readOverview(monitor));
  api.get('/summary', async () => readSummary(monitor));

  api.get(
    '/timelines',
    { schema: { querystring: z.object({ ids: idList, from: time, to: time }) } },
    async (request) => {
      monitor.catchUp();
      const { ids, to = Date.now(), from = to - DAY } = request.query;
      return Object.fromEntries(ids.map((id) => [id, readTimeline(monitor.db, id, from, to)]));
    },
  );
}
