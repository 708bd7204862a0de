import type { Api, Services } from '../api.ts';

export function incidentsRoutes(_api: Api, _services: Services): void {}
