import * as z from 'zod';
import { writtenCallSchema } from '../../../shared/call-schema.ts';
import { acceptFinding } from '../../guards/acceptance.ts';
import { expectDenials } from '../../guards/choices.ts';
import type { GuardView } from '../../guards/monitor.ts';
import { removeAcceptance } from '../../store/acceptances.ts';
import { chooseRole } from '../../store/guards.ts';
import { type Api, ApiError, type Services } from '../api.ts';

const params = z.object({ id: z.string() });
const findingKey = z.object({ project: z.string(), guardId: z.string().nullable(), causeId: z.string() });
const acceptance = findingKey.extend({ reason: z.string().trim().max(1000) });
const role = z.object({ role: z.enum(['guard', 'helper']).nullable() });
const expected = z.object({ calls: z.array(writtenCallSchema).max(50) });

export function guardsRoutes(api: Api, { monitor }: Services): void {
  function find(id: string): GuardView {
    const view = monitor.find(id);
    if (!view) throw new ApiError(404, 'There is no such guard. It may have been removed from the settings.');
    return view;
  }

  api.get('/guards/:id', { schema: { params } }, ({ params }) => find(params.id).guard);

  api.post('/guards/:id/probe', { schema: { params } }, async ({ params }) => {
    monitor.refresh(find(params.id).project.folder);
    await monitor.probe(params.id);
    return find(params.id).guard;
  });

  api.post('/guards/:id/role', { schema: { params, body: role } }, ({ params, body }) => {
    const { project } = find(params.id);
    chooseRole(monitor.db, params.id, body.role);
    monitor.refresh(project.folder);
    return find(params.id).guard;
  });

  api.post('/guards/:id/expected', { schema: { params, body: expected } }, async ({ params, body }) => {
    await expectDenials(monitor, find(params.id), body.calls);
    return find(params.id).guard;
  });

  api.post('/findings/accept', { schema: { body: acceptance } }, ({ body }) => {
    acceptFinding(monitor.db, body);
    monitor.refresh(body.project);
    return {};
  });

  api.post('/findings/reopen', { schema: { body: findingKey } }, ({ body }) => {
    removeAcceptance(monitor.db, body);
    monitor.refresh(body.project);
    return {};
  });
}
