import * as z from 'zod';
import { RepairDesk } from '../../repair/desk.ts';
import { Refusal } from '../../repair/draft.ts';
import { showRun } from '../../repair/preview.ts';
import { runsOfGuard } from '../../store/repairs.ts';
import { type Api, ApiError, type Services } from '../api.ts';

const MOST_LISTED = 20;

const concern = z.union([
  z.object({ incidentId: z.string() }),
  z.object({ project: z.string(), guardId: z.string().optional(), causeId: z.string() }),
]);
const listing = z.object({ guardId: z.string().optional() });
const named = z.object({ name: z.string() });
const params = z.object({ id: z.coerce.number().int() });

export function repairsRoutes(api: Api, { monitor }: Services): void {
  const desk = new RepairDesk(monitor);

  api.get('/repairs', { schema: { querystring: listing } }, ({ query }) => ({
    runs: runsOfGuard(monitor.db, query.guardId ?? null, MOST_LISTED).map(showRun),
  }));
  api.get('/repairs/offer', { schema: { querystring: concern } }, async ({ query }) => ({
    available: await desk.hasRepair(query),
  }));
  api.post('/repairs/preview', { schema: { body: concern } }, ({ body }) => desk.preview(body));
  api.post('/repairs/apply', { schema: { body: named } }, ({ body }) => orConflict(() => desk.apply(body.name)));
  api.post('/repairs/:id/undo', { schema: { params } }, (request) => orConflict(() => desk.undo(request.params.id)));
}

function orConflict<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refusal ? new ApiError(409, error.message) : error;
  }
}
