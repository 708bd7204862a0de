import { availableParallelism } from 'node:os';
import Queue from 'p-queue';
import { launchFor } from '../claude/launch.ts';
import type { Machine } from '../claude/types.ts';
import { whyNeverProbed } from './access.ts';
import { assessProject } from './assess-project.ts';
import { examine } from './examine.ts';
import { takeInventory } from './inventory.ts';
import type { Assessment, Inventory, Workbench } from './types.ts';

export interface AssessOptions {
  probe: boolean;
  onProgress?(done: number, total: number): void;
}

const MOST_PROBES_AT_ONCE = 6;

/** One assessment of these projects, with the code that the daemon runs. */
export async function assessOnce(
  workbench: Workbench,
  machine: Machine,
  folders: string[],
  { probe, onProgress }: AssessOptions,
): Promise<{ inventory: Inventory; assessment: Assessment }[]> {
  const inventories = folders.map((folder) => takeInventory(workbench.db, launchFor(machine, folder)));
  if (probe) {
    const jobs = inventories.flatMap((inventory) =>
      inventory.subjects.filter((subject) => !whyNeverProbed(subject)).map((subject) => ({ inventory, subject })),
    );
    const queue = new Queue({ concurrency: Math.min(availableParallelism(), MOST_PROBES_AT_ONCE) });
    let done = 0;
    await queue.addAll(
      jobs.map(({ inventory, subject }) => async () => {
        await examine(workbench, inventory, subject, 'check');
        onProgress?.(++done, jobs.length);
      }),
    );
  }
  return inventories.map((inventory) => ({
    inventory,
    assessment: assessProject(workbench.db, inventory, { probed: probe }),
  }));
}
