import serveFiles from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { builtFile } from '../probe/built-file.ts';
import { ApiError } from './api.ts';

/** The built dashboard. It holds no data, so it needs no token. */
export async function servePage(app: FastifyInstance): Promise<void> {
  await app.register(serveFiles, { root: builtFile('web'), suppressWarning: true });
  // An asset's name holds its hash.
  const assets = { root: builtFile('web/assets'), prefix: '/assets/', immutable: true, maxAge: '1y' };
  await app.register(serveFiles, { ...assets, decorateReply: false, suppressWarning: true });
  // Each view has an address of its own, and the page reads it.
  app.setNotFoundHandler((request, reply) => {
    const isView = ['GET', 'HEAD'].includes(request.method) && !/^\/assets\/|^\/[^/?]*\.\w+$/.test(request.url);
    if (!isView) throw new ApiError(404, 'There is nothing at that address.');
    return reply.sendFile('index.html');
  });
}
