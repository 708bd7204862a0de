import { assessOnce } from '../../server/guards/assess-once.ts';
import { createSandbox } from '../../server/probe/sandbox.ts';
import { openScratchDatabase } from '../../server/store/database.ts';
import { hookFor, settingsWith } from './guards.ts';
import { createWorld, type FileSpec, type World } from './world.ts';

/** Assesses a world in this process, as `check` does, as often as asked and with one database throughout. */
export function assessor(world: Pick<World, 'machine' | 'project' | 'dataFolder'>) {
  const workbench = { db: openScratchDatabase(), sandbox: createSandbox(world.dataFolder) };
  return Object.assign(
    async (probe = true) => {
      const [{ assessment }] = await assessOnce(workbench, world.machine, [world.project], { probe });
      const [guard] = assessment.guards;
      const all = [
        ...assessment.findings,
        ...[...assessment.guards, ...assessment.helpers].flatMap((hook) => hook.findings),
      ];
      const rules = (severity: string) =>
        all.filter((finding) => finding.severity === severity && !finding.accepted).map(({ rule }) => rule);
      return { ...assessment, guard, all, errors: rules('error'), warnings: rules('warning'), remarks: rules('info') };
    },
    { workbench },
  );
}

interface OneGuard {
  name?: string;
  matcher?: string;
  event?: string;
  hook?: object;
  files?: Record<string, FileSpec>;
  version?: string | null;
}

/** A world whose project has one hook, which runs this script. */
export function worldWith(script: string, { name = 'guard.sh', matcher, event, hook, files, version }: OneGuard = {}) {
  return createWorld(
    {
      'project/.claude/settings.json': settingsWith([hookFor(name, hook)], matcher, event),
      [`project/.claude/hooks/${name}`]: { text: script, executable: true },
      ...files,
    },
    version,
  );
}
