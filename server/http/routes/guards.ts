import type { Api, Services } from '../api.ts';

export function guardsRoutes(_api: Api, _services: Services): void {}
