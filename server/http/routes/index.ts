import type { Api, Services } from '../api.ts';
import { alertsRoutes } from './alerts.ts';
import { demoRoutes } from './demo.ts';
import { drillsRoutes } from './drills.ts';
import { guardsRoutes } from './guards.ts';
import { incidentsRoutes } from './incidents.ts';
import { noticesRoutes } from './notices.ts';
import { projectsRoutes } from './projects.ts';
import { repairsRoutes } from './repairs.ts';
import { statusRoutes } from './status.ts';
import { teamRoutes } from './team.ts';
import { tryRoutes } from './try.ts';

export const ROUTES: ((api: Api, services: Services) => void)[] = [
  statusRoutes,
  guardsRoutes,
  projectsRoutes,
  tryRoutes,
  noticesRoutes,
  incidentsRoutes,
  alertsRoutes,
  repairsRoutes,
  drillsRoutes,
  teamRoutes,
  demoRoutes,
];
