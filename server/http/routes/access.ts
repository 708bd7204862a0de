import * as z from 'zod/mini';
import type { Access } from '../access.ts';
import { type Api, ApiError, commandLineOnly } from '../api.ts';

/** The one route that needs no token. */
export function pairRoute(api: Api, access: Access): void {
  api.post('/pair', { bodyLimit: 1024, schema: { body: z.object({ code: z.string() }) } }, async (request) => {
    const token = access.pair(request.body.code, request.headers['user-agent']);
    if (token) return { token };
    throw new ApiError(
      401,
      'This link has been used, or is more than a minute old. Run `guardwatch open` for a new one.',
    );
  });
}

export function accessRoutes(api: Api, access: Access): void {
  api.post('/pairing-code', { onRequest: commandLineOnly }, async () => ({ code: access.issueCode() }));

  api.get('/browsers', async (request) => access.browsers(request.caller));

  api.post('/browsers/revoke', { schema: { body: z.object({ id: z.string() }) } }, async (request) => {
    if (!access.revoke(request.body.id)) throw new ApiError(404, 'That browser is not paired.');
    return {};
  });
}
