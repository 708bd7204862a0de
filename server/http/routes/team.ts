import type { Api, Services } from '../api.ts';

export function teamRoutes(_api: Api, _services: Services): void {}
