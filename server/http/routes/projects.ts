import type { Api, Services } from '../api.ts';

export function projectsRoutes(_api: Api, _services: Services): void {}
