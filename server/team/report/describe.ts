import { sep } from 'node:path';
import { counts, type Finding, type Guard } from '../../../shared/guard.ts';
import type { Assessment, Inventory } from '../../guards/types.ts';
import type { ReportFinding, ReportGuard, ReportProject } from './format.ts';
import type { ProjectIdentity } from './project-identity.ts';
import { publicText } from './public-text.ts';

export interface AssessedProject {
  inventory: Inventory;
  assessment: Assessment;
}

/** Enough to tell scripts apart. */
const HASH_LENGTH = 12;

/** All that leaves the machine about a project, but its history. Each field is picked by name, so none slips in. */
export function describeProject({
  inventory,
  assessment,
}: AssessedProject): Omit<ReportProject, keyof ProjectIdentity> {
  const { launch, allowManagedHooksOnly } = inventory.setup;
  return {
    claudeVersion: launch.version,
    allowManagedHooksOnly,
    findings: assessment.findings.map(describeFinding),
    guards: assessment.guards.map((guard) => describeGuard(guard, launch.machine.configDir)),
  };
}

function describeGuard(guard: Guard, configDir: string): ReportGuard {
  return {
    id: guard.id,
    name: publicText(guard.name),
    event: publicText(guard.event),
    matcher: guard.matcher === null ? null : publicText(guard.matcher),
    source: guard.source,
    machineWide: isMachineWide(guard, configDir),
    state: guard.state,
    failMode: guard.failMode,
    scriptHash: guard.scriptHash.slice(0, HASH_LENGTH),
    findings: guard.findings.map(describeFinding),
    spans: [],
  };
}

function isMachineWide({ source, place }: Guard, configDir: string): boolean {
  if (source === 'skill' || source === 'agent') return place.file.startsWith(configDir + sep);
  return source !== 'project' && source !== 'local';
}

function describeFinding(finding: Finding): ReportFinding {
  return { rule: finding.rule, severity: finding.severity, title: finding.title, accepted: !counts(finding) };
}
