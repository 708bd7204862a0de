import { guards } from './001-guards.ts';
import { history } from './002-history.ts';
import { notices } from './003-notices.ts';
import { incidents } from './004-incidents.ts';
import { alerts } from './005-alerts.ts';
import { repairs } from './006-repairs.ts';
import { drills } from './007-drills.ts';
import { searches } from './008-searches.ts';
import { stoppedSpans } from './009-stopped-spans.ts';

/** In order; the database remembers how many it has had. Never edit one that was released: add another. */
export const MIGRATIONS: string[] = [
  guards,
  history,
  notices,
  incidents,
  alerts,
  repairs,
  drills,
  searches,
  stoppedSpans,
];
