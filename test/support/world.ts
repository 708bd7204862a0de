import { spawn } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describeMachine } from '../../server/claude/machine.ts';
import { cleanEnvironment, scratchFolder } from './scratch.ts';

export const CLI = join(import.meta.dirname, '../../dist/guardwatch.cjs');

export type FileSpec = string | Buffer | { text: string; executable?: boolean } | { json: unknown } | { link: string };

const TAKES_LAUNCH_OPTIONS = ['serve', 'check', 'try', 'notices', 'fix', 'drill', 'accept', 'allow', 'share', 'review'];

export type World = ReturnType<typeof createWorld>;

/** A scratch machine: `home/`, `managed/` and `project/` under one root, for which `$ROOT` stands in files. */
export function createWorld(files: Record<string, FileSpec> = {}, version: string | null = '2.1.358') {
  const root = scratchFolder();
  const env: Record<string, string> = cleanEnvironment(root);
  const path = (...parts: string[]) => join(root, ...parts);
  const expand = (text: string) => text.replaceAll('$ROOT', root);
  for (const folder of ['home/.claude', 'managed', 'project']) mkdirSync(path(folder), { recursive: true });

  function write(name: string, spec: FileSpec) {
    const file = path(name);
    mkdirSync(dirname(file), { recursive: true });
    if (Buffer.isBuffer(spec)) return writeFileSync(file, spec);
    if (typeof spec === 'string') return writeFileSync(file, expand(spec));
    if ('link' in spec) return symlinkSync(expand(spec.link), file);
    if ('json' in spec) return writeFileSync(file, `${expand(JSON.stringify(spec.json, null, 2))}\n`);
    writeFileSync(file, expand(spec.text));
    chmodSync(file, spec.executable ? 0o755 : 0o644);
  }

  /** Starts the built CLI in `project/`, with this world's managed folder and version unless others are given. */
  function start(args: string[], options: { cwd?: string; env?: Record<string, string> } = {}) {
    const [command = '', ...rest] = args;
    const pinned = version ? ['--claude-version', version] : [];
    const launch = TAKES_LAUNCH_OPTIONS.includes(command) ? ['--managed-dir', path('managed'), ...pinned] : [];
    return spawn(process.execPath, [CLI, command, ...launch, ...rest], {
      cwd: options.cwd ?? path('project'),
      env: { ...env, ...options.env },
    });
  }

  /** Runs the built CLI to its end. */
  async function run(args: string[], options: Parameters<typeof start>[1] & { input?: string } = {}) {
    const child = start(args, options);
    child.stdin.on('error', () => {}).end(options.input);
    const [stdout, stderr, code] = await Promise.all([
      child.stdout.toArray().then((chunks) => Buffer.concat(chunks).toString()),
      child.stderr.toArray().then((chunks) => Buffer.concat(chunks).toString()),
      new Promise<number | null>((resolve) => child.on('exit', resolve)),
    ]);
    const json = () => {
      if (!stdout) throw new Error(`guardwatch ${args.join(' ')} exited ${code} with no output: ${stderr}`);
      return JSON.parse(stdout);
    };
    return { code, stdout, stderr, json };
  }

  /** From now on, commands find every program of the system but that one. */
  function hideBubblewrap() {
    for (const name of readdirSync('/usr/bin').filter((program) => !/^(bwrap|node)$/.test(program)))
      symlinkSync(`/usr/bin/${name}`, path('node-bin', name));
    env.PATH = path('node-bin');
  }

  for (const [name, spec] of Object.entries(files)) write(name, spec);
  return {
    root,
    env,
    home: path('home'),
    project: path('project'),
    dataFolder: path('home/.local/share/guardwatch'),
    machine: describeMachine(env, path('managed'), version ?? undefined),
    path,
    expand,
    write,
    start,
    run,
    hideBubblewrap,
  };
}
