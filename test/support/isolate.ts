// Runs before every test file: no test can see the real home, or a Claude Code session that started it.
import { afterAll } from 'vitest';
import { cleanEnvironment, removeScratchFolders, scratchFolder } from './scratch.ts';

const env = cleanEnvironment(scratchFolder());
for (const name of Object.keys(process.env)) if (!/^(VITEST|NODE_ENV$)/.test(name)) delete process.env[name];
Object.assign(process.env, env);

afterAll(removeScratchFolders);
