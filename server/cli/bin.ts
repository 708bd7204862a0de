#!/usr/bin/env node
// The program's entry. Compiling is half of a short command's time, so those start from bytecode saved by the build.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import { withDefaultCommand } from './default-command.ts';

const [command] = withDefaultCommand(process.argv.slice(2));
const quick = join(import.meta.dirname, 'quick', `${/^[a-z]+$/.exec(command ?? '')}.cjs`);

if (existsSync(`${quick}.cache`)) {
  // V8 compiles the source itself if the bytecode comes from another version.
  const script = new Script(readFileSync(quick, 'latin1'), {
    filename: quick,
    cachedData: readFileSync(`${quick}.cache`),
  });
  script.runInThisContext()(createRequire(quick), quick, pathToFileURL(quick).href);
} else {
  void import(pathToFileURL(join(import.meta.dirname, 'guardwatch.js')).href);
}
