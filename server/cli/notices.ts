import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { Option } from 'commander';
import { describeCall } from '../../shared/call.ts';
import {
  describeProblems,
  EFFECT_LABELS,
  EFFECT_OF,
  MOST_KEEP_DAYS,
  type NoticeFilter,
  type NoticeGroup,
  type ReadReport,
} from '../../shared/notice.ts';
import { count, duration, shorten } from '../../shared/wording.ts';
import { transcriptsFolder } from '../claude/machine.ts';
import type { Machine } from '../claude/types.ts';
import type { Inventory } from '../guards/types.ts';
import { dataFolder } from '../store/data-folder.ts';
import { type Db, openDatabase } from '../store/database.ts';
import { reopenUnattributed } from '../store/notice-attribution.ts';
import { allNotices } from '../store/notice-queries.ts';
import { rewriteDatabase, setKeepDays } from '../store/notice-retention.ts';
import { readReport } from '../store/transcripts.ts';
import { attributeStored } from '../transcripts/attribute-stored.ts';
import { importAll } from '../transcripts/importer.ts';
import { summarize } from '../transcripts/summary.ts';
import { addLaunchOptions, type LaunchOptions, machineFrom } from './launch-options.ts';
import { paint, printable, printJson } from './terminal.ts';
import { wholeNumber } from './whole-number.ts';

interface Options extends LaunchOptions {
  json?: boolean;
  csv?: boolean;
  search?: string;
  keepDays?: number;
  erase?: boolean;
}

const BATCHES_PER_ATTRIBUTION = 5;
const GROUPS_SHOWN = 20;
const EFFECT_STYLES = { 'failed-open': 'red', 'failed-closed': 'magenta', denied: 'gray' } as const;

export function define(command: Command): void {
  addLaunchOptions(command)
    .option('--json', 'list every notice as JSON')
    .addOption(new Option('--csv', 'list every notice as CSV').conflicts('json'))
    .option('--search <text>', 'only notices whose hook, call or output holds this text')
    .option('--keep-days <n>', 'keep notices for this long from now on (400 at first)', wholeNumber(1, MOST_KEEP_DAYS))
    .addOption(
      new Option('--erase', 'erase the commands and the hook output of all notices').conflicts([
        'search',
        'project',
        'csv',
      ]),
    )
    .action(run);
}

async function run(options: Options): Promise<void> {
  const machine = machineFrom(options);
  const root = transcriptsFolder(machine);
  const db = openDatabase(dataFolder());
  if (options.keepDays) setKeepDays(db, options.keepDays);
  reopenUnattributed(db, null);
  await bringUpToDate(db, machine, root);
  const filter: NoticeFilter = {
    projects: options.project,
    root: machine.env.CLAUDE_CONFIG_DIR ? root : undefined,
    search: options.search,
  };
  if (options.erase) {
    const erased = await (await import('../transcripts/erase.ts')).eraseStoredText(db);
    rewriteDatabase(db);
    if (options.json) printJson({ erased });
    else console.log(`Erased the commands and the hook output of ${count(erased, 'notice')}.`);
  } else if (options.json) await print(asJson(db, filter, readReport(db, root)));
  else if (options.csv) await print((await import('../transcripts/csv.ts')).noticesAsCsv(db, filter));
  else printSummary(db, filter, readReport(db, root), root);
  db.close();
}

/** Projects are read for attribution as their first notices arrive, while the other thread goes on with the files. */
async function bringUpToDate(db: Db, machine: Machine, root: string): Promise<void> {
  // In a run this short, compiling inlined code takes more from the two cores than it gives back.
  setFlagsFromString('--no-turbo-inlining');
  const inventories = new Map<string, Inventory>();
  let stored = 0;
  await importAll(db, root, {
    onStored: () => stored++,
    async meanwhile() {
      if (stored < BATCHES_PER_ATTRIBUTION) return;
      stored = 0;
      await attributeStored(db, machine, inventories);
    },
  });
  await attributeStored(db, machine, inventories);
}

async function print(pieces: Iterable<string> | AsyncIterable<string>): Promise<void> {
  for await (const piece of pieces) if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
}

/** One notice a line. */
function* asJson(db: Db, filter: NoticeFilter, report: ReadReport): Generator<string> {
  yield '{"notices":[';
  let separator = '\n';
  for (const page of allNotices(db, filter)) {
    yield separator +
      page
        .map((notice) => JSON.stringify(Object.assign(notice, { at: new Date(notice.at).toISOString() })))
        .join(',\n');
    separator = ',\n';
  }
  yield `\n],"transcripts":${JSON.stringify(report)}}\n`;
}

function printSummary(db: Db, filter: NoticeFilter, report: ReadReport, root: string): void {
  const { groups, groupCount, totals } = summarize(db, filter, Date.now());
  for (const group of groups.slice(0, GROUPS_SHOWN)) console.log(describeGroup(group));
  if (groupCount > GROUPS_SHOWN)
    console.log(`And ${groupCount - GROUPS_SHOWN} more causes: --json and --csv list all.\n`);
  console.log(
    groupCount === 0
      ? 'No notices. A hook that works and a hook that never loaded are both silent: `guardwatch check` tells them apart.'
      : `Hooks failed and stopped nothing ${count(totals['failed-open'], 'time')}, failed and refused ` +
          `${count(totals['failed-closed'], 'time')}, and denied ${count(totals.denied, 'time')}.`,
  );
  const lines = [`Read ${count(report.files, 'transcript')} in ${root}.`, ...describeProblems(report)];
  for (const { path, error } of report.troubled) lines.push(`  ${path}${error ? ` (${error})` : ''}`);
  for (const line of lines) console.log(paint('gray', printable(line)));
}

function describeGroup({ count: times, firstAt, latest }: NoticeGroup): string {
  const effect = EFFECT_OF[latest.kind];
  const ago = (at: number): string => `${duration(Math.max(0, Date.now() - at))} ago`;
  const name = latest.guardName ?? `${latest.command ?? 'An unnamed hook'} (not attributed)`;
  const seen = times > 1 ? `${times} times, first ${ago(firstAt)}, last ${ago(latest.at)}` : `Once, ${ago(latest.at)}`;
  const ran = latest.toolCallRan ? 'ran' : latest.toolCallRan === false ? 'did not run' : 'may have run';
  const facts = [
    `${latest.event} in ${latest.project ?? 'an unknown folder'}. ${seen}.`,
    effect === 'denied' && latest.cause === EFFECT_LABELS.denied ? latest.detail : `${latest.cause}. ${latest.detail}`,
    latest.call ? `The last call ${ran}: ${describeCall(latest.call)}` : '',
  ];
  const heading = `${paint(EFFECT_STYLES[effect], EFFECT_LABELS[effect])}: ${printable(shorten(name, 160))}`;
  const body = facts.filter((fact) => fact.trim()).map((fact) => `  ${printable(shorten(fact.trim(), 200))}`);
  return [heading, ...body, ''].join('\n');
}
