// GUARDWATCH_BENCH_GB=10 shows that memory stays flat on a larger tree.
import { execFile } from 'node:child_process';
import { chmodSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { installTool } from '../../scripts/install-claude.mjs';
import { bash } from '../../shared/call.ts';
import { observe } from '../conformance/real-claude.ts';
import { closeBrowser, openDashboard } from '../support/browser.ts';
import { startDaemon } from '../support/daemon.ts';
import { threeGuards } from '../support/guards.ts';
import { CLI, createWorld, type World } from '../support/world.ts';
import { append, lines, sessionIn } from '../transcripts/support.ts';
import { type Figure, medians, percentile, timed } from './measure.ts';
import { writeTranscriptTree } from './transcript-tree.ts';

const GIGABYTES = Number(process.env.GUARDWATCH_BENCH_GB ?? 1);

/** Has the process say, as it ends, how much memory it took and how many bytes it read. */
const REPORT = `data:text/javascript,import { readFileSync } from 'node:fs';
  process.on('exit', () => console.error(process.resourceUsage().maxRSS, readFileSync('/proc/self/io', 'utf8').split(/\\s/)[1]))`;

function node(world: World, args: string[]) {
  return promisify(execFile)(process.execPath, args, { env: world.env, maxBuffer: 2 ** 30 });
}

async function listNotices(world: World) {
  const { stdout, stderr } = await node(world, [
    '--import',
    REPORT,
    CLI,
    'notices',
    '--json',
    '--managed-dir',
    world.path('managed'),
  ]);
  const [kilobytes, bytesRead] = stderr.trim().split('\n').at(-1).split(' ').map(Number);
  return { stdout, megabytes: kilobytes / 1024, megabytesRead: bytesRead / 2 ** 20 };
}

function expectNotices(stdout: string, expected: number) {
  const whole = JSON.parse(stdout).notices.filter(
    ({ guardId, call, toolCallRan }) => guardId && call && toolCallRan !== null,
  );
  if (whole.length !== expected) throw new Error(`${whole.length} of ${expected} notices were attributed and joined.`);
}

export async function* measure(): AsyncGenerator<Figure> {
  const ccusage = join(installTool('ccusage', '20.0.24'), 'src/cli.js');
  const world = createWorld(threeGuards());
  const tree = writeTranscriptTree(world, GIGABYTES * 1e9);
  const runs: Awaited<ReturnType<typeof listNotices>>[] = [];
  const firstRun = async () => {
    rmSync(world.dataFolder, { recursive: true, force: true });
    runs.push(await listNotices(world));
  };
  const rival = () => node(world, [ccusage, 'claude', 'daily', '--offline', '--json']);
  const [ours, theirs] = GIGABYTES > 1 ? await medians(1, firstRun) : await medians(5, firstRun, rival);
  expectNotices(runs[0].stdout, tree.notices);
  const note = `${tree.files} files, ${tree.notices} notices, 30 projects`;
  yield { name: `first notices --json on ${GIGABYTES} GB`, value: ours, unit: 'ms', note };
  if (theirs)
    yield {
      name: 'times as fast as ccusage',
      value: theirs / ours,
      unit: 'x',
      atLeast: 2,
      note: `${Math.round(theirs)} ms`,
    };
  yield { name: 'its peak memory', value: Math.max(...runs.map((run) => run.megabytes)), unit: 'MB', atMost: 150 };
  const { megabytesRead } = await listNotices(world);
  yield {
    name: 'read by a second run, program and database included',
    value: megabytesRead,
    unit: 'MB',
    atMost: 20 * Math.ceil(GIGABYTES),
  };
  if (GIGABYTES > 1) return;
  yield* inTheDaemon(world);
  yield* oneHugeFile();
  yield* inTheBrowser();
}

async function* inTheDaemon(world: World): AsyncGenerator<Figure> {
  rmSync(world.dataFolder, { recursive: true });
  const daemon = await startDaemon(world, ['--project', world.project]);
  try {
    const waits: number[] = [];
    for (let importing = true; importing; await sleep(10)) {
      waits.push(await timed(async () => (importing = (await daemon.get('/api/notices/import')).progress !== null)));
    }
    yield { name: 'API answer during the first import, p95', value: percentile(waits, 95), unit: 'ms', atMost: 100 };
    await daemon.until(({ loading }) => !loading);
    const [summary] = await medians(9, () => daemon.get('/api/notices/summary'));
    yield { name: 'GET /api/notices/summary', value: summary, unit: 'ms', atMost: 100 };
    const session = sessionIn(world);
    const delays: number[] = [];
    for (let round = 0; round < 10; round++) {
      await sleep(300);
      session.write(...session.unchecked(`live-${round}`));
      const shown = async () => (await daemon.get('/api/notices?limit=1')).notices[0];
      delays.push(
        await timed(async () => {
          for (
            let notice = await shown();
            !notice.guardId || notice.call?.input.command !== `live-${round}`;
            notice = await shown()
          )
            await sleep(5);
        }),
      );
    }
    yield {
      name: 'from a write to an attributed notice, slowest',
      value: Math.max(...delays),
      unit: 'ms',
      atMost: 1000,
    };
  } finally {
    await daemon.stop();
  }
  const again = await startDaemon(world);
  while ((await again.get('/api/notices/import')).progress) await sleep(20);
  const bytesRead = Number(readFileSync(`/proc/${again.pid}/io`, 'utf8').split(/\s/)[1]);
  await again.stop();
  yield { name: 'read by a restarted daemon, probes and versions included', value: bytesRead / 2 ** 20, unit: 'MB' };
}

/** Sparse, so it is mostly one line of over 4 GB; the call's result is a line of 50 MB. */
async function* oneHugeFile(): AsyncGenerator<Figure> {
  const world = createWorld(threeGuards());
  const session = sessionIn(world);
  session.write(session.call('t1', 'before'), session.failure('t1'), session.result('t1', 'x'.repeat(50e6)));
  truncateSync(session.file, 2 ** 32 + 1);
  append(session.file, `\n${lines(...session.denied('after'))}`);
  const { stdout, megabytes } = await listNotices(world);
  expectNotices(stdout, 2);
  yield { name: 'peak memory on one file of 4 GB', value: megabytes, unit: 'MB', atMost: 150 };
}

/** Counted from the moment the command ran, so it includes Claude Code's own delay in writing the notice. */
async function* inTheBrowser(): AsyncGenerator<Figure> {
  const world = createWorld(threeGuards());
  chmodSync(world.path('project/.claude/hooks/rm-rf.sh'), 0o644);
  const daemon = await startDaemon(world, ['--project', world.project]);
  try {
    await daemon.settled();
    const page = await openDashboard(daemon, { path: '/notices' });
    const shown = page.waitForFunction(() => document.querySelector('h2 a')?.textContent === 'rm-rf.sh' && Date.now());
    await observe(world, bash(`touch ${world.path('ran')}`), '2.1.358');
    const value = (await (await shown).jsonValue()) - statSync(world.path('ran')).mtimeMs;
    yield { name: 'from a real unchecked call to its notice in the browser', value, unit: 'ms', atMost: 1000 };
  } finally {
    await Promise.all([closeBrowser(), daemon.stop()]);
  }
}
