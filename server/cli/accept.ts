import type { Command } from 'commander';
import { counts } from '../../shared/guard.ts';
import type { Status } from '../../shared/status.ts';
import { NoDaemon, readContact, wholeStatus } from '../daemon/contact.ts';
import { acceptFinding } from '../guards/acceptance.ts';
import { assessOnce } from '../guards/assess-once.ts';
import { createSandbox } from '../probe/sandbox.ts';
import { removeAcceptance } from '../store/acceptances.ts';
import { dataFolder } from '../store/data-folder.ts';
import { type Db, openDatabase } from '../store/database.ts';
import { addLaunchOptions, type LaunchOptions, machineFrom, projectsFrom } from './launch-options.ts';
import { printable, printJson } from './terminal.ts';

interface Options extends LaunchOptions {
  guard?: string;
  reason?: string;
  undo?: boolean;
  json?: boolean;
}

type Standing = Pick<Status, 'guards' | 'helpers' | 'findings'>;

export function define(command: Command): void {
  addLaunchOptions(command)
    .argument('<rule>', 'the rule of the finding, as `check` shows it in brackets')
    .option('--guard <name-or-id>', 'only for this guard')
    .option('--reason <text>', 'why it is acceptable')
    .option('--undo', 'let the finding count again')
    .option('--json', 'print JSON')
    .action(accept);
}

async function accept(rule: string, options: Options): Promise<void> {
  const { guard: wanted, reason = '', undo = false } = options;
  if (!undo && !reason.trim()) throw new Error('Say why with --reason.');
  const db = openDatabase(dataFolder());
  const matches = (await standingsOf(db, options))
    .flatMap(({ guards, helpers, findings }) => [
      ...findings.map((finding) => ({ finding, project: finding.project, guardId: null, name: finding.project })),
      ...[...guards, ...helpers].flatMap(({ id, name, project, findings: own }) =>
        own.map((finding) => ({ finding, project, guardId: id, name })),
      ),
    ])
    .filter(
      ({ finding, guardId, name }) =>
        finding.rule === rule && counts(finding) !== undo && (!wanted || wanted === guardId || wanted === name),
    );
  if (matches.length === 0)
    throw new Error(
      `There is no ${undo ? 'accepted' : 'open'} finding "${rule}" here. \`guardwatch check --verbose\` lists them.`,
    );

  const keys = matches.map(({ finding, project, guardId }) => ({ project, guardId, causeId: finding.causeId }));
  for (const key of keys) {
    if (undo) removeAcceptance(db, key);
    else acceptFinding(db, { ...key, reason });
  }
  if (options.json) printJson({ findings: keys });
  else
    for (const { finding, name } of matches)
      console.log(printable(`${undo ? 'Reopened' : 'Accepted'} for ${name}: ${finding.title}`));
}

/** What a running daemon shows comes first: it alone knows of guards that vanished with their settings. */
async function standingsOf(db: Db, options: Options): Promise<Standing[]> {
  const folders = projectsFrom(options);
  const status = await daemonStatus();
  const isWatched = (wanted: string): boolean =>
    status?.projects.some(({ folder, ignored }) => folder === wanted && !ignored) ?? false;
  if (status && folders.every(isWatched)) {
    const isHere = ({ project }: { project: string }): boolean => folders.includes(project);
    const { guards, helpers, findings } = status;
    return [{ guards: guards.filter(isHere), helpers: helpers.filter(isHere), findings: findings.filter(isHere) }];
  }
  const workbench = { db, sandbox: createSandbox(dataFolder()) };
  const results = await assessOnce(workbench, machineFrom(options), folders, { probe: true });
  return results.map(({ assessment }) => assessment);
}

async function daemonStatus(): Promise<Status | null> {
  try {
    return await wholeStatus(readContact(dataFolder()));
  } catch (error) {
    if (error instanceof NoDaemon) return null;
    throw error;
  }
}
