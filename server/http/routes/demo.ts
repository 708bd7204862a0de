import { DEMO_ACTIONS } from '../../../shared/demo.ts';
import { act, demoState } from '../../demo/actions.ts';
import type { Api, Services } from '../api.ts';

export function demoRoutes(api: Api, { monitor }: Services): void {
  // These routes write to the home folder, so a real daemon must not have them at all.
  if (!monitor.demo) return;
  const { home } = monitor.machine;
  api.get('/demo', () => demoState(home));
  for (const action of DEMO_ACTIONS) {
    api.post(`/demo/${action}`, () => {
      act(home, action);
      return demoState(home);
    });
  }
}
