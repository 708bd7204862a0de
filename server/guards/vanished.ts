import type { GuardDetail } from '../../shared/guard.ts';
import { toFinding } from '../rules/apply.ts';
import { folderMoved } from '../rules/start/folder-moved.ts';
import type { FolderMove } from './monitor.ts';

/** A guard whose settings file went with a moved folder: Claude Code no longer knows of it. */
export function vanishedGuard(detail: GuardDetail, move: FolderMove): GuardDetail {
  const consequence = 'Claude Code no longer finds this guard, so the calls that it checked go through.';
  const finding = toFinding(folderMoved, { ...folderMoved.check(move), consequence }, detail.place, []);
  const reason = `${finding.consequence} ${finding.cause}`;
  return {
    ...detail,
    state: 'unguarded',
    failMode: 'open',
    findings: [finding],
    reason,
    probing: false,
    trials: [],
    faults: [],
    needsCanary: false,
  };
}

/** Tells a guard whose script is missing where its folder went. */
export function explainMove(detail: GuardDetail, move: FolderMove): GuardDetail {
  const [root, ...others] = detail.findings;
  if (!root || !/-missing$/.test(root.rule)) return detail;
  const { cause, remedy } = folderMoved.check(move);
  const told = toFinding({ id: root.rule, title: root.title }, { ...root, cause, remedy }, root.place, []);
  const finding = { ...told, causeId: root.causeId, symptoms: root.symptoms, accepted: root.accepted };
  return {
    ...detail,
    findings: [finding, ...others],
    reason: root.accepted ? detail.reason : `${root.consequence} ${cause}`,
  };
}
