import type { Api, Services } from '../api.ts';

export function drillsRoutes(_api: Api, _services: Services): void {}
