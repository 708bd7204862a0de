// Rebuilds server and dashboard on every edit, and restarts the daemon after each server build.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { context } from 'esbuild';
import { build } from 'vite';
import { serverBundle, starterBundle } from './bundle.mjs';

let daemon;

async function restartDaemon({ errors }) {
  if (errors.length > 0) return;
  const args = ['dist/guardwatch.js', ...process.argv.slice(2), ...(daemon ? ['--no-open'] : [])];
  if (daemon?.kill()) await once(daemon, 'exit');
  daemon = spawn(process.execPath, args, { stdio: 'inherit' });
}

await build({ logLevel: 'warn' });
await build({ logLevel: 'warn', build: { watch: {}, emptyOutDir: false } });
await (await context(starterBundle)).watch();
const server = await context({
  ...serverBundle,
  plugins: [{ name: 'restart', setup: (bundler) => bundler.onEnd(restartDaemon) }],
});
await server.watch();
