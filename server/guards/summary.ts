import type { Guard, GuardDetail } from '../../shared/guard.ts';

/** Without the evidence, which only the guard's own page shows. */
export function toGuard(detail: GuardDetail): Guard {
  const {
    command,
    entry,
    files,
    trials,
    faults,
    timeoutMs,
    probe,
    roleReason,
    roleChosenByUser,
    needsCanary,
    expected,
    ...guard
  } = detail;
  return guard;
}
