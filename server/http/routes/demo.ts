import type { Api, Services } from '../api.ts';

export function demoRoutes(_api: Api, _services: Services): void {}
