import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { createDemo } from '../demo/create.ts';
import { addServeOptions, serve } from './serve.ts';

/** Any free port, so that it runs beside a real daemon. */
const DEFAULT_PORT = 0;

export function define(command: Command): void {
  addServeOptions(command, DEFAULT_PORT).action(async ({ port, open }: { port: number; open: boolean }) => {
    const root = realpathSync(mkdtempSync(join(tmpdir(), 'guardwatch-demo-')));
    process.once('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
    const demo = await createDemo(root);
    console.log(`The sample set-up is in ${demo.machine.home}. Break it as you like; Ctrl+C removes it.`);
    console.log(`For a new link to it: GUARDWATCH_DATA_DIR=${demo.dataFolder} guardwatch open\n`);
    await serve({ ...demo, projects: [], port, open, demo: true });
    process.exit();
  });
}
