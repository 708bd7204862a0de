import { chmodSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { reportFile, reportText } from '../../server/team/report/file.ts';
import { sampleReport } from '../../server/team/sample.ts';
import { DAY, HOUR, MINUTE } from '../../shared/time.ts';
import { closeBrowser, openDashboard } from '../support/browser.ts';
import { startDaemon } from '../support/daemon.ts';
import { scratchFolder } from '../support/scratch.ts';
import { createWorld } from '../support/world.ts';
import { startMember } from '../team/member.ts';
import { oneGuard, SCRIPT } from '../team/support.ts';
import { type Figure, medians, percentile, timed } from './measure.ts';

const MACHINES = 500;

/** 30 guards a machine, with 90 days of nights off, and three outages that each took down a project's ten. */
export function writeFleet(folder: string) {
  const now = Date.now();
  const names = (project: string) => Array.from({ length: 10 }, (_, index) => `${project}-guard-${index}.sh`);
  const guards = { api: names('api'), web: names('web'), infra: names('infra') };
  mkdirSync(folder);
  for (let index = 0; index < MACHINES; index++) {
    const outages = Object.values(guards).map((some, place) => {
      const began = (((index + 30 * place) % 88) + 1) * DAY + 2 * HOUR;
      return { kind: 'guard-broken' as const, guards: some, began, ended: began - HOUR, uncheckedCalls: 5 };
    });
    const machine = { name: `laptop-${index}`, reported: index * MINUTE, guards, outages, old: index % 20 === 0 };
    const report = sampleReport(machine, now);
    writeFileSync(reportFile(folder, report.machine), reportText(report));
  }
  const policy = { requiredGuards: guards.api, mustFailClosed: true, leastVersion: '2.1.295' };
  writeFileSync(`${folder}/policy.json`, JSON.stringify(policy));
}

/** Three daemons, one folder and the lead's browser. */
async function* measureBreak(): AsyncGenerator<Figure> {
  const folder = scratchFolder();
  const members = await Promise.all(['lead', 'second', 'third'].map((name) => startMember(folder, name, oneGuard({}))));
  try {
    const page = await openDashboard(members[0].daemon, { path: '/team' });
    const verdict = (name: RegExp) => page.getByRole('heading', { level: 1, name }).waitFor();
    const times: number[] = [];
    for (let round = 0; round < 10; round++) {
      const script = members[1 + (round % 2)].world.path(SCRIPT);
      await verdict(/^Some guards on all 3/);
      chmodSync(script, 0o644);
      times.push(await timed(() => verdict(/^Calls are getting past/)));
      chmodSync(script, 0o755);
    }
    const name = "a guard breaks, until the lead's page shows it (worst of 10)";
    yield { name, value: Math.max(...times), unit: 'ms', atMost: 2000 };
  } finally {
    await Promise.all([closeBrowser(), ...members.map(({ daemon }) => daemon.stop())]);
  }
}

export async function* measure(): AsyncGenerator<Figure> {
  yield* measureFleet();
  yield* measureBreak();
}

async function* measureFleet(): AsyncGenerator<Figure> {
  const world = createWorld();
  const folder = world.path('team');
  writeFleet(folder);
  const { machines } = (await world.run(['review', folder, '--json', '--sign-off', 'Benchmark'])).json();
  if (machines.flatMap((machine) => machine.guards).length !== MACHINES * 30) throw new Error('Guards were left out.');
  const review =
    (...options: string[]) =>
    () =>
      world.run(['review', folder, ...options]);
  const [text, json, exports] = await medians(
    5,
    review(),
    review('--json'),
    review('--json', '--html', world.path('review.html'), '--csv', world.path('review.csv')),
  );
  const note = 'with a policy and a sign-off';
  yield { name: `review of ${MACHINES} machines with 30 guards each`, value: text, unit: 'ms', atMost: 2000, note };
  yield { name: 'the same with --json', value: json, unit: 'ms', atMost: 2000 };
  yield { name: 'the same with --json, --html and --csv', value: exports, unit: 'ms' };

  const daemon = await startDaemon(world);
  try {
    await daemon.post('/api/team/folder', { folder });
    const fetchReview = async () => (await daemon.request('/api/team')).arrayBuffer();
    yield { name: 'first GET /api/team', value: await timed(fetchReview), unit: 'ms' };
    const [atOnce, whenTold]: number[][] = [[], []];
    for (const [index, name] of readdirSync(folder).slice(0, 40).entries()) {
      const file = `${folder}/${name}`;
      writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), writtenAt: Date.now() }));
      // A page fetches when the daemon has told it of the change, which takes less than this.
      if (index % 2) await sleep(1000);
      (index % 2 ? whenTold : atOnce).push(await timed(fetchReview));
    }
    const name = 'GET /api/team as the page asks, p95';
    yield { name, value: percentile(whenTold, 95), unit: 'ms', atMost: 100 };
    yield { name: 'the same at the instant that a report changes', value: percentile(atOnce, 95), unit: 'ms' };
  } finally {
    await daemon.stop();
  }
}
