import type { Api, Services } from '../api.ts';

export function alertsRoutes(_api: Api, _services: Services): void {}
