import * as z from 'zod/mini';
import { type Api, ApiError, commandLineOnly, type Services } from '../api.ts';

const ignoreBody = z.object({ folder: z.string(), ignored: z.boolean() });
const nameBody = z.object({ folders: z.array(z.string()) });

export function projectsRoutes(api: Api, { monitor }: Services): void {
  api.post('/projects/ignore', { schema: { body: ignoreBody } }, async ({ body: { folder, ignored } }) => {
    if (!monitor.roster.get(folder)) throw new ApiError(404, 'There is no such project.');
    monitor.roster.update(folder, { ignored });
    monitor.refresh(folder);
    return {};
  });

  // Naming a folder lets its hooks be run, which a page may not decide.
  api.post('/projects/name', { onRequest: commandLineOnly, schema: { body: nameBody } }, async ({ body }) => {
    for (const folder of body.folders) {
      monitor.roster.name(folder);
      monitor.refresh(folder);
    }
    return {};
  });
}
