import type { Call } from '../../shared/call.ts';
import { changeMemory } from '../store/guards.ts';
import { asClaudeSends } from './expectations.ts';
import type { GuardView, Monitor } from './monitor.ts';

/** Stores what the user says a guard should block, and probes it with that. */
export async function expectDenials(monitor: Monitor, { project, guard }: GuardView, calls: Call[]): Promise<void> {
  const expected = calls.map((call) => asClaudeSends(call, project.inventory.setup.launch));
  changeMemory(monitor.db, guard.id, (memory) => ({ ...memory, expected }));
  monitor.refresh(project.folder);
  await monitor.probe(guard.id);
}
