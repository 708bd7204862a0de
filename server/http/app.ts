import type { Server } from 'node:http';
import helmet from '@fastify/helmet';
import sse from '@fastify/sse';
import Fastify, { type FastifyError, type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import { validatorCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import { SECOND } from '../../shared/time.ts';
import { isDamage, storageTrouble } from '../store/database.ts';
import type { Access } from './access.ts';
import { ApiError, type Services } from './api.ts';
import { servePage } from './page.ts';
import { accessRoutes, pairRoute } from './routes/access.ts';
import { eventsRoute } from './routes/events.ts';
import { ROUTES } from './routes/index.ts';

const MOST_BODY_BYTES = 2 * 1024 * 1024;

/** Serves the API and the page on a server that is already listening. Requests wait until the app is ready. */
export function buildApp(server: Server, access: Access, services: Services): FastifyInstance {
  const { monitor } = services;
  const app = Fastify({
    bodyLimit: MOST_BODY_BYTES,
    serverFactory: (handle) =>
      server.on('request', (request, response) => void ready.then(() => handle(request, response))),
    // Given here, Fastify's own compilers are never loaded, which shortens the start.
    schemaController: {
      compilersFactory: {
        buildValidator: (() => validatorCompiler) as never,
        buildSerializer: (() => () => JSON.stringify) as never,
      },
    },
  }).withTypeProvider<ZodTypeProvider>();

  app.register(helmet, {
    strictTransportSecurity: false,
    xFrameOptions: { action: 'deny' },
    contentSecurityPolicy: {
      directives: {
        frameAncestors: ["'none'"],
        fontSrc: ["'self'"],
        styleSrc: ["'self'", "'unsafe-inline'"],
        upgradeInsecureRequests: null,
      },
    },
  });
  app.register(sse, { heartbeatInterval: 15 * SECOND });
  app.removeContentTypeParser('text/plain');
  app.decorateRequest('caller', '');
  app.addHook('onRequest', async (request, reply) => refuseOtherSites(monitor.address, request, reply));
  app.setErrorHandler((error: FastifyError, request, reply) => {
    const status = error.statusCode ?? 500;
    if (isDamage(error)) monitor.report('Answering', error);
    if (status >= 500) monitor.log(`${request.method} ${request.routeOptions.url}: ${error.stack}`);
    const trouble = storageTrouble(error);
    const fromDatabase = trouble && String(error.code).startsWith('SQLITE');
    return reply.code(status).send({ message: fromDatabase ? `That could not be saved: ${trouble}.` : error.message });
  });

  app.register(async (open) => pairRoute(open.withTypeProvider(), access), { prefix: '/api' });
  app.register(
    async (scope) => {
      const api = scope.withTypeProvider<ZodTypeProvider>();
      api.addHook('onRequest', async (request, reply) => {
        reply.header('cache-control', 'no-store');
        request.caller = access.callerOf(request.headers.authorization) ?? refuseStranger();
      });
      api.all('/*', (request) => {
        throw new ApiError(404, `There is no ${request.method} route at that address.`);
      });
      accessRoutes(api, access);
      eventsRoute(api, access, monitor);
      for (const routes of ROUTES) routes(api, services);
    },
    { prefix: '/api' },
  );
  app.register(servePage);
  const ready = Promise.resolve(app.ready()).catch(() => {});
  return app;
}

/** The Host check stops DNS rebinding, and the Origin check stops other pages, those on other local ports included. */
function refuseOtherSites(address: string, request: FastifyRequest, reply: FastifyReply): FastifyReply | undefined {
  const { host, origin } = request.headers;
  const own = new URL(address);
  if (origin !== undefined && origin !== own.origin) throw new ApiError(403, 'Requests from other sites are refused.');
  if (host === own.host) return undefined;
  const isPageLoad = request.method === 'GET' && /^\/(?!api\/)/.test(request.url);
  if (isPageLoad && host === own.host.replace(own.hostname, 'localhost')) return reply.redirect(address + request.url);
  throw new ApiError(403, `guardwatch answers only at ${address}.`);
}

function refuseStranger(): never {
  throw new ApiError(401, 'This browser is not paired. Run `guardwatch open`.');
}
