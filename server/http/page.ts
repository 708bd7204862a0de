import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import serveFiles from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { ApiError } from './api.ts';

/** The built dashboard. It holds no data, so it needs no token. */
export async function servePage(app: FastifyInstance): Promise<void> {
  const dist = dirname(createRequire(import.meta.url).resolve('#dist/guardwatch.js'));
  await app.register(serveFiles, { root: join(dist, 'web'), suppressWarning: true });
  // Each view has an address of its own, and the page reads it.
  app.setNotFoundHandler((request, reply) => {
    const isView = ['GET', 'HEAD'].includes(request.method) && !/^\/assets\/|^\/[^/?]*\.\w+$/.test(request.url);
    if (!isView) throw new ApiError(404, 'There is nothing at that address.');
    return reply.sendFile('index.html');
  });
}
