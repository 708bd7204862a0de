// Builds dist/. `--server` leaves the dashboard as it is.
import { rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { compileAhead, QUICK_COMMANDS, quickBundle, serverBundle, starterBundle } from './bundle.mjs';
import { licensesOf } from './licenses.mjs';

if (!process.argv.includes('--server')) {
  const vite = await import('vite');
  await vite.build({ logLevel: 'warn' });
}
for (const stale of ['dist/chunks', 'dist/quick']) rmSync(stale, { recursive: true, force: true });
const quickBundles = QUICK_COMMANDS.map(quickBundle);
const [{ metafile }] = await Promise.all(
  [{ ...serverBundle, metafile: true }, starterBundle, ...quickBundles].map((bundle) => build(bundle)),
);
writeFileSync('dist/licenses.md', licensesOf(Object.keys(metafile.inputs)));
for (const { outfile } of quickBundles) compileAhead(outfile);
