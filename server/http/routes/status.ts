import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import * as z from 'zod/mini';
import { DAY } from '../../../shared/time.ts';
import type { Pieces } from '../../daemon/json.ts';
import { readOverview, readStatus, readSummary } from '../../daemon/status.ts';
import { readTimelines } from '../../daemon/timeline.ts';
import type { Api, Services } from '../api.ts';

const MOST_TIMELINES = 200;
const USUAL_SLOTS = 200;

const time = z.optional(z.coerce.number('must be a time in milliseconds since 1970'));
const slotCount = z.optional(z.coerce.number('must be a number').check(z.gte(1), z.lte(1000)));
const idList = z.pipe(
  z.pipe(
    z.string('must list guard ids'),
    z.transform((text) => text.split(',').filter(Boolean)),
  ),
  z.array(z.string()).check(z.maxLength(MOST_TIMELINES, `may list at most ${MOST_TIMELINES} guards`)),
);

export function statusRoutes(api: Api, { monitor }: Services): void {
  api.get('/status', async (_request, reply) => sendJson(reply, await readStatus(monitor)));
  api.get('/overview', async (_request, reply) => sendJson(reply, await readOverview(monitor)));
  api.get('/summary', async () => readSummary(monitor));

  api.get(
    '/timelines',
    { schema: { querystring: z.object({ ids: idList, from: time, to: time, slots: slotCount }) } },
    async (request, reply) => {
      monitor.catchUp();
      const { ids, to = Date.now(), from = to - DAY, slots = USUAL_SLOTS } = request.query;
      return sendJson(reply, readTimelines(monitor, ids, { from, to, slots }));
    },
  );
}

function sendJson(reply: FastifyReply, pieces: Pieces): FastifyReply {
  return reply.type('application/json; charset=utf-8').send(Readable.from(pieces));
}
