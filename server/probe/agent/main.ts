// Runs inside the sandbox and starts hooks on request, so that a guard's calls share one sandbox and one scratch state.
import { mkdirSync, promises, rmSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { errorMessage } from '../../../shared/wording.ts';
import type { Reply, Request } from './protocol.ts';
import { endAllProcesses, runProcess } from './run-process.ts';
import { buildCopy } from './scratch-copy.ts';
import { endMarkedProcesses, MARK, watchResources } from './watchdog.ts';

const [scratch = '', namespace] = process.argv.slice(2);

function reply(message: Reply, then: () => void = () => {}): void {
  process.send?.(message, then);
}

function cleanUp(): void {
  endAllProcesses();
  // In a namespace, the kernel ends what is left and drops the scratch folder.
  if (namespace) return;
  endMarkedProcesses();
  rmSync(scratch, { recursive: true, force: true });
}

/** With `lastWord`, the daemon may end this process as soon as it hears it. */
function leave(lastWord?: Reply): void {
  cleanUp();
  if (lastWord) reply(lastWord, () => process.exit());
  else process.exit();
}

async function serve(request: Request): Promise<Reply> {
  try {
    if ('run' in request) {
      // Claude Code makes this folder before a plugin's hook runs. Where it cannot be made, the hook will say so.
      const pluginData = namespace && request.run.env.CLAUDE_PLUGIN_DATA;
      if (pluginData) await promises.mkdir(pluginData, { recursive: true }).catch(() => {});
      const env = { ...request.run.env, ...(!namespace && MARK) };
      return { id: request.id, result: await runProcess({ ...request.run, env }) };
    }
    buildCopy(request.copy, request.files);
    return { id: request.id };
  } catch (error) {
    return { id: request.id, error: errorMessage(error) };
  }
}

mkdirSync(scratch, { recursive: true });
process.on('message', async (request: Request) => reply(await serve(request)));
process.on('disconnect', () => leave());
reply({ interfaces: namespace ? Object.keys(networkInterfaces()) : [] });
watchResources(Boolean(namespace), () => leave({ exhausted: true }));
