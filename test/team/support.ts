import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digest } from '../../server/team/digest.ts';
import { readTeamFolder } from '../../server/team/folder.ts';
import { reviewTeam } from '../../server/team/review/review.ts';
import { oneQuickGuard } from '../alerts/watched.ts';
import { scratchFolder } from '../support/scratch.ts';

export const NOW = Date.UTC(2027, 0, 15, 12);

export function guard(name: string, changes = {}) {
  return {
    id: name,
    name,
    event: 'PreToolUse',
    matcher: 'Bash',
    source: 'project',
    machineWide: false,
    state: 'protected',
    failMode: 'closed',
    scriptHash: 'aaaaaaaaaaaa',
    findings: [],
    spans: [],
    ...changes,
  };
}

export function project(name: string, guards: object[], changes = {}) {
  return { key: name, name, claudeVersion: '2.1.358', allowManagedHooksOnly: false, findings: [], guards, ...changes };
}

/** A fresh report of one project, `api`, with these guards. */
export function report(name: string, guards: object[] = [guard('push.sh')], changes = {}) {
  return {
    format: 'guardwatch-report',
    version: 1,
    machine: { id: digest(name), name },
    writtenAt: NOW,
    projects: [project('api', guards)],
    incidents: [],
    watched: [],
    unguarded: [],
    uncheckedCalls: [],
    ...changes,
  };
}

function writeFiles(folder: string, files: Record<string, unknown>) {
  for (const [name, content] of Object.entries(files)) {
    const raw = typeof content === 'string' || Buffer.isBuffer(content);
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), raw ? content : JSON.stringify(content));
  }
  return folder;
}

export function teamFolder(reports: ReturnType<typeof report>[], files = {}, folder = scratchFolder()) {
  return writeFiles(folder, {
    ...Object.fromEntries(reports.map((each) => [`${each.machine.id}.json`, each])),
    ...files,
  });
}

export async function reviewFolder(folder: string, now = NOW) {
  return reviewTeam(await readTeamFolder(folder), 7, now);
}

export function reviewOf(reports: ReturnType<typeof report>[], files = {}) {
  return reviewFolder(teamFolder(reports, files));
}

/** Remarks as the page words them. */
export function said(review, remarks) {
  const label = (id) => review.machines.find((machine) => machine.id === id).label;
  return remarks.map(({ machines, message }) => [machines.map(label).join(', '), message].filter(Boolean).join(': '));
}

export const SCRIPT = 'project/.claude/hooks/force-push.sh';

/** The files of a real project with one guard. */
export function oneGuard(options: object = { onFailure: 'block' }) {
  return oneQuickGuard(options);
}
