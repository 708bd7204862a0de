import * as z from 'zod';
import { errorMessage } from '../../../shared/wording.ts';
import { type Api, ApiError, type Services } from '../api.ts';

export function drillsRoutes(api: Api, { monitor, drills }: Services): void {
  api.get('/drills', () => drills.settings());
  api.post('/drills', { schema: { body: z.strictObject({ project: z.string() }) } }, ({ body: { project } }) => {
    if (!monitor.projects().some(({ folder }) => folder === project))
      throw new ApiError(404, 'That project is not being watched.');
    return drills.run(project).catch((error) => Promise.reject(new ApiError(409, errorMessage(error))));
  });
  api.post('/drills/automatic', { schema: { body: z.object({ on: z.boolean() }) } }, ({ body }) => {
    drills.setAutomatic(body.on);
    return drills.settings();
  });
  api.get('/guards/:id/drill', { schema: { params: z.object({ id: z.string() }) } }, ({ params }) => {
    const guard = monitor.find(params.id);
    if (!guard) throw new ApiError(404, 'That guard is not being watched.');
    return drills.ofGuard(guard);
  });
}
