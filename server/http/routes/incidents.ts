import * as z from 'zod';
import type { Incident } from '../../../shared/incident.ts';
import { DAY } from '../../../shared/time.ts';
import { detailOf } from '../../incidents/detail.ts';
import { accept, acknowledge, snooze } from '../../incidents/respond.ts';
import { endedIncidents, getIncident, openIncidents } from '../../store/incidents.ts';
import { type Api, ApiError, type Services } from '../api.ts';

const LONGEST_SNOOZE_DAYS = 30;

const params = z.object({ id: z.string() });
const reason = z.string().trim().max(500);
const listing = z.object({ ended: z.coerce.number().int().min(0).max(5000).default(50) });
const snoozeEnd = z
  .number()
  .refine(
    (until) => until > Date.now() && until <= Date.now() + (LONGEST_SNOOZE_DAYS + 1) * DAY,
    `A snooze must end within the next ${LONGEST_SNOOZE_DAYS} days.`,
  );
const snoozing = z.object({ until: snoozeEnd.nullable(), reason: reason.optional() });

export function incidentsRoutes(api: Api, { monitor }: Services): void {
  const { db } = monitor;
  function find(id: string): Incident {
    const incident = getIncident(db, id);
    if (!incident) throw new ApiError(404, 'There is no such incident.');
    return incident;
  }
  function respond(id: string, act: (incident: Incident) => void): Incident {
    const incident = find(id);
    if (!incident.open) throw new ApiError(409, 'This incident has already ended.');
    act(incident);
    return find(id);
  }

  api.get('/incidents', { schema: { querystring: listing } }, ({ query }) => ({
    incidents: [...openIncidents(db), ...endedIncidents(db, query.ended)],
  }));
  api.get('/incidents/:id', { schema: { params } }, (request) => detailOf(monitor, find(request.params.id)));
  api.post('/incidents/:id/acknowledge', { schema: { params } }, (request) =>
    respond(request.params.id, (incident) => acknowledge(monitor, incident)),
  );
  api.post('/incidents/:id/snooze', { schema: { params, body: snoozing } }, ({ params: { id }, body }) =>
    respond(id, (incident) => snooze(monitor, incident, body.until, body.reason)),
  );
  api.post(
    '/incidents/:id/accept',
    { schema: { params, body: z.object({ reason: reason.min(1) }) } },
    ({ params: { id }, body }) => respond(id, (incident) => accept(monitor, incident, body.reason)),
  );
}
