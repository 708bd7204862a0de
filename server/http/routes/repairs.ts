import type { Api, Services } from '../api.ts';

export function repairsRoutes(_api: Api, _services: Services): void {}
