import * as z from 'zod';
import { writtenCallSchema } from '../../../shared/call-schema.ts';
import { tryCall } from '../../guards/try-call.ts';
import { type Api, ApiError, type Services } from '../api.ts';

const body = z.object({ project: z.string(), call: writtenCallSchema });

export function tryRoutes(api: Api, { monitor }: Services): void {
  api.post('/try', { schema: { body } }, ({ body }) => {
    // Only a watched project: trying a call runs its hooks.
    const project = monitor.projects().find(({ folder }) => folder === body.project);
    if (!project) throw new ApiError(404, 'That project is not being watched.');
    return tryCall(monitor, project.inventory, body.call);
  });
}
