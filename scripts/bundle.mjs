/** esbuild options for the server: split, so that a command loads only the code that it needs. */
export const serverBundle = {
  entryPoints: {
    guardwatch: 'server/cli/main.ts',
    'probe-agent': 'server/probe/agent/main.ts',
    'drill-agent': 'server/drill/agent/main.ts',
  },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: 'linked',
  // Bundled CommonJS libraries call require() for Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
  define: { __filename: 'import.meta.filename' },
  logLevel: 'warning',
};
