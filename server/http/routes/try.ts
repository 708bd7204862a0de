import type { Api, Services } from '../api.ts';

export function tryRoutes(_api: Api, _services: Services): void {}
