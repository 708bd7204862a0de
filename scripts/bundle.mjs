import { readFileSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: 'eof',
  logLevel: 'warning',
};

/** Every command, split so that each loads only the code that it needs. */
export const serverBundle = {
  ...common,
  entryPoints: { guardwatch: 'server/cli/main.ts', 'drill-agent': 'server/drill/agent/main.ts' },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  splitting: true,
  format: 'esm',
  // Bundled CommonJS libraries call require() for Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
  define: { __filename: 'import.meta.filename' },
};

/** CommonJS, because Node starts it sooner than a module. */
export const starterBundle = {
  ...common,
  entryPoints: { guardwatch: 'server/cli/bin.ts', 'probe-agent': 'server/probe/agent/main.ts' },
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  format: 'cjs',
  define: { 'import.meta.dirname': '__dirname' },
};

/** Scripts and prompts run these often, so each also gets one file of its own, compiled ahead. See server/cli/bin.ts. */
export const QUICK_COMMANDS = ['check', 'try', 'status', 'notices'];

export function quickBundle(command) {
  const leaveOutOtherCommands = ({ kind, importer, path }) =>
    kind === 'dynamic-import' && importer.endsWith('main.ts') && path !== `./${command}.ts` ? { external: true } : null;
  return {
    ...common,
    entryPoints: ['server/cli/main.ts'],
    outfile: `dist/quick/${command}.cjs`,
    format: 'cjs',
    banner: { js: '(function(require,__filename){' },
    footer: { js: '})' },
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '__filename' },
    plugins: [
      { name: 'one-command', setup: (bundler) => bundler.onResolve({ filter: /^\.\// }, leaveOutOtherCommands) },
    ],
  };
}

/** Saves V8's bytecode for every function in the file. */
export function compileAhead(file) {
  setFlagsFromString('--no-lazy');
  const script = new Script(readFileSync(file, 'utf8'));
  // V8 takes a cache only under the flags that it was saved with.
  setFlagsFromString('--lazy');
  writeFileSync(`${file}.cache`, script.createCachedData());
}
