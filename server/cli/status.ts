import type { Command } from 'commander';
import { counts, type Guard, isError } from '../../shared/guard.ts';
import { compareStates, isBroken, STATE_LABELS, STATES } from '../../shared/states.ts';
import type { Status, Summary } from '../../shared/status.ts';
import { SECOND } from '../../shared/time.ts';
import { count, duration } from '../../shared/wording.ts';
import { askDaemon, NoDaemon, readContact, wholeStatus } from '../daemon/contact.ts';
import { dataFolder } from '../store/data-folder.ts';
import { paint, printable, printJson, severityWord, stateMark } from './terminal.ts';

const LINE_TIMEOUT = 2 * SECOND;

export function define(command: Command): void {
  command
    .option('--line', "one short line, for Claude Code's status line or a shell prompt")
    .option('--json', 'print the status as JSON')
    .action((options: { line?: boolean; json?: boolean }) =>
      options.line && !options.json ? showLine() : showStatus(options.json ?? false),
    );
}

async function showStatus(asJson: boolean): Promise<void> {
  const contact = readContact(dataFolder());
  const status = await wholeStatus(contact);
  if (asJson) printJson(status);
  else console.log([...describe(status), `Dashboard: ${contact.address}`].join('\n'));
  const findings = [...status.findings, ...status.guards.flatMap((guard) => guard.findings)];
  const hasError = findings.some(isError);
  if (hasError || status.guards.some((guard) => isBroken(guard.state))) process.exitCode = 1;
}

async function showLine(): Promise<void> {
  try {
    const summary = await askDaemon<Summary>(readContact(dataFolder()), '/api/summary', undefined, LINE_TIMEOUT);
    console.log(`guardwatch: ${summaryLine(summary)}`);
  } catch (error) {
    console.log(
      `guardwatch: ${stateMark('unproven')} daemon ${error instanceof NoDaemon ? 'not running' : 'not answering'}`,
    );
    // Claude Code, which sets this variable, shows no status line from a command that fails.
    if (!process.env.CLAUDE_PROJECT_DIR) process.exitCode = 2;
  }
}

function summaryLine({ guards, openIncidents, projectErrors, warnings, loading }: Summary): string {
  const states = STATES.filter((state) => guards[state] > 0);
  const shown = states.some(isBroken) ? states.filter(isBroken) : states;
  const total = states.reduce((sum, state) => sum + guards[state], 0);
  const parts = shown.map((state) => {
    const amount = isBroken(state) ? `${guards[state]} of ${count(total, 'guard')}` : guards[state];
    return `${stateMark(state)} ${amount} ${LINE_WORDS[state]}`;
  });
  if (total === 0 && !loading) parts.push('no guards found');
  if (projectErrors > 0) parts.unshift(`${stateMark('unguarded')} ${count(projectErrors, 'project error')}`);
  if (openIncidents > 0) parts.push(count(openIncidents, 'open incident'));
  if (warnings > 0) parts.push(count(warnings, 'warning'));
  if (loading) parts.push('still starting');
  return parts.join(', ');
}

const LINE_WORDS: Record<Guard['state'], string> = {
  unguarded: 'failing open now',
  'locked-out': 'failing closed now',
  unproven: 'not proven',
  'at-risk': 'at risk',
  protected: 'protected',
  off: 'off',
};

function describe({ guards, helpers, findings, incidents, projects, sandbox, warnings, at }: Status): string[] {
  const lines: string[] = [];
  for (const { title, cause, remedy, openedAt } of incidents.filter((incident) => incident.open)) {
    lines.push(`${paint('red', `Open for ${duration(Math.max(0, at - openedAt))}:`)} ${printable(title)}`);
    lines.push(`  ${printable(cause)}`, `  ${printable(remedy)}`, '');
  }
  for (const { folder } of projects) {
    const own = guards.filter((guard) => guard.project === folder).sort((a, b) => compareStates(a.state, b.state));
    const problems = findings.filter((one) => one.project === folder && one.severity !== 'info' && counts(one));
    if (own.length + problems.length === 0) continue;
    lines.push(paint('bold', printable(folder)), ...own.flatMap(describeGuard));
    lines.push(...problems.map(({ severity, message }) => `  ${severityWord(severity)}: ${printable(message)}`), '');
  }
  for (const warning of sandbox.kind === 'none' ? [sandbox.summary, ...warnings] : warnings) {
    lines.push(`${severityWord('warning')}: ${printable(warning)}`);
  }
  const watched = count(projects.filter((project) => !project.ignored).length, 'project');
  return [...lines, `${count(guards.length, 'guard')} and ${count(helpers.length, 'helper')} in ${watched}.`];
}

function describeGuard({ state, name, event, matcher, reason, probing }: Guard): string[] {
  const label = probing && state === 'unproven' ? 'Being probed' : STATE_LABELS[state];
  const covers = paint('gray', printable(matcher ? `${event} ${matcher}` : event));
  const line = `  ${stateMark(state)} ${label.padEnd(23)} ${printable(name)}  ${covers}`;
  return isBroken(state) || (state === 'unproven' && !probing) ? [line, `      ${printable(reason)}`] : [line];
}
