// Builds dist/. `--server` leaves the dashboard as it is.
import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { serverBundle } from './bundle.mjs';

if (!process.argv.includes('--server')) {
  const vite = await import('vite');
  await vite.build({ logLevel: 'warn' });
}
rmSync('dist/chunks', { recursive: true, force: true });
await build(serverBundle);
