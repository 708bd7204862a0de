import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: 'web',
  plugins: [react()],
  build: { outDir: '../dist/web', emptyOutDir: true, license: { fileName: 'licenses.md' } },
  test: {
    root: import.meta.dirname,
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/isolate.ts'],
    // Generous: tests wait on real processes, and speed is the benchmark's business.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 30_000, interval: 50 } },
    // Many tests mostly wait. Files share a worker's modules, which saves a second of loading for each.
    maxWorkers: '200%',
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
  },
});
