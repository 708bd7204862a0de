import type { IncomingMessage, ServerResponse } from 'node:http';
import type { FastifyBaseLogger, FastifyInstance, FastifyRequest, RawServerDefault } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { Driver } from '../daemon/driver.ts';
import type { Parts } from '../daemon/parts.ts';
import { COMMAND_LINE } from './access.ts';

declare module 'fastify' {
  interface FastifyRequest {
    /** `COMMAND_LINE`, or a paired browser's id. */
    caller: string;
  }
}

/** The scope under `/api` in which every request carries a valid token. */
export type Api = FastifyInstance<
  RawServerDefault,
  IncomingMessage,
  ServerResponse,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export interface Services extends Parts {
  monitor: Driver;
}

/** An error that the page may show as it is. */
export class ApiError extends Error {
  readonly statusCode: number;

  constructor(statusCode: number, message: string) {
    super(message);
    this.statusCode = statusCode;
  }
}

/** An `onRequest` hook for what a stolen browser token must not be able to do. */
export async function commandLineOnly({ caller }: FastifyRequest): Promise<void> {
  if (caller !== COMMAND_LINE) throw new ApiError(403, 'Only the guardwatch command may do that.');
}
