import type { Api, Services } from '../api.ts';

export function statusRoutes(_api: Api, _services: Services): void {}
