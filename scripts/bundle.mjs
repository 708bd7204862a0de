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
  entryPoints: {
    guardwatch: 'server/cli/bin.ts',
    otlp: 'server/team/metrics/otlp.ts',
    'probe-agent': 'server/probe/agent/main.ts',
    'transcript-reader': 'server/transcripts/reader-main.ts',
    transport: 'server/alerts/senders/transport.ts',
    yaml: 'yaml',
  },
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  format: 'cjs',
  define: { 'import.meta.dirname': '__dirname' },
};

/** People wait on these, so each also gets one file of its own, compiled ahead. See server/cli/bin.ts. */
export const QUICK_COMMANDS = ['serve', 'check', 'try', 'status', 'notices'];

export function quickBundle(command) {
  function leaveOut({ kind, importer, path }) {
    // These are large, and seldom needed.
    const [, apart] = /^(?:\.\/)?(otlp|transport|yaml)(?:\.ts)?$/.exec(path) ?? [];
    if (apart) return { path: `../${apart}.cjs`, external: true };
    if (kind !== 'dynamic-import') return null;
    return importer.endsWith('main.ts') && path !== `./${command}.ts` ? { external: true } : null;
  }
  return {
    ...common,
    entryPoints: ['server/cli/main.ts'],
    outfile: `dist/quick/${command}.cjs`,
    format: 'cjs',
    banner: { js: '(function(require,__filename,__fileUrl){' },
    footer: { js: '})' },
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '__fileUrl' },
    // Fastify loads these only when it is given no compilers of its own, or for injected requests.
    external: ['@fastify/ajv-compiler', '@fastify/fast-json-stringify-compiler', 'light-my-request'],
    plugins: [
      { name: 'one-command', setup: (bundler) => bundler.onResolve({ filter: /^\.\/.*\.ts$|^yaml$/ }, leaveOut) },
    ],
  };
}

/** Saves V8's bytecode for every function in the file. */
export function compileAhead(file) {
  // One character beyond ASCII would make V8 hold all the source in two bytes for each.
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const source = readFileSync(file, 'utf8').replace(/[\x80-\uffff]/g, escaped);
  writeFileSync(file, source);
  setFlagsFromString('--no-lazy');
  const script = new Script(source);
  // V8 takes a cache only under the flags that it was saved with.
  setFlagsFromString('--lazy');
  writeFileSync(`${file}.cache`, script.createCachedData());
}
