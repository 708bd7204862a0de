import type { Api, Services } from '../api.ts';

export function noticesRoutes(_api: Api, _services: Services): void {}
