import type { DrillFacts } from '../../shared/drill.ts';
import type { NoticeFacts } from '../../shared/notice.ts';
import { allowPathFails } from './answer/allow-path-fails.ts';
import { denyNotRead } from './answer/deny-not-read.ts';
import { exitCodeSwallowed } from './answer/exit-code-swallowed.ts';
import { wrongExitCode } from './answer/wrong-exit-code.ts';
import { expectedDenial } from './behaviour/expected-denial.ts';
import { lockOut } from './behaviour/lock-out.ts';
import { stoppedDenying } from './behaviour/stopped-denying.ts';
import { DRILL_RULES } from './drill/index.ts';
import { faultLetsThrough } from './fail-mode/fault-lets-through.ts';
import { modCanOverrule } from './fail-mode/mod-can-overrule.ts';
import { onFailureAbsent } from './fail-mode/on-failure-absent.ts';
import { onFailureIgnored } from './fail-mode/on-failure-ignored.ts';
import { onFailureNoEffect } from './fail-mode/on-failure-no-effect.ts';
import { onFailureTooNew } from './fail-mode/on-failure-too-new.ts';
import { comparesRelativePath } from './input/compares-relative-path.ts';
import { dependsOnFolder } from './input/depends-on-folder.ts';
import { expectsSpacedJson } from './input/expects-spaced-json.ts';
import { inputNotFromStdin } from './input/input-not-from-stdin.ts';
import { quotedValue } from './input/quoted-value.ts';
import { stdinIsASocket } from './input/stdin-is-a-socket.ts';
import { stdinIsTheScript } from './input/stdin-is-the-script.ts';
import { stdinReadTwice } from './input/stdin-read-twice.ts';
import { wrongField } from './input/wrong-field.ts';
import { wrongTool } from './input/wrong-tool.ts';
import { wrongToolName } from './input/wrong-tool-name.ts';
import { asyncGuard } from './loading/async-guard.ts';
import { conditionNeverMatches } from './loading/condition-never-matches.ts';
import { matcherNeverMatches } from './loading/matcher-never-matches.ts';
import { NOT_LOADED_RULES } from './loading/not-loaded.ts';
import { wrongEvent } from './loading/wrong-event.ts';
import { NOTICE_RULES } from './notices/index.ts';
import { expectationUnmet } from './project/expectation-unmet.ts';
import { expectationsInvalid } from './project/expectations-invalid.ts';
import { settingsProblem } from './project/settings-problem.ts';
import { versionHasHoles } from './project/version-has-holes.ts';
import { versionUnknown } from './project/version-unknown.ts';
import { versionUnmeasured } from './project/version-unmeasured.ts';
import type { GuardContext, ProjectContext, Rule } from './rule.ts';
import { badPattern } from './script/bad-pattern.ts';
import { bashRunBySh } from './script/bash-run-by-sh.ts';
import { crashes } from './script/crashes.ts';
import { emptyPattern } from './script/empty-pattern.ts';
import { errexit } from './script/errexit.ts';
import { errorHidden } from './script/error-hidden.ts';
import { fileMissing } from './script/file-missing.ts';
import { logicSlip } from './script/logic-slip.ts';
import { moduleMissing } from './script/module-missing.ts';
import { neverChecks } from './script/never-checks.ts';
import { patternSyntax } from './script/pattern-syntax.ts';
import { rulesUnreadable } from './script/rules-unreadable.ts';
import { syntaxError } from './script/syntax-error.ts';
import { gitMode } from './start/git-mode.ts';
import { notStarted } from './start/not-started.ts';
import { pathNotExpanded } from './start/path-not-expanded.ts';
import { pathUnquoted } from './start/path-unquoted.ts';
import { programMissing } from './start/program-missing.ts';
import { relativePath } from './start/relative-path.ts';
import { scriptBom } from './start/script-bom.ts';
import { scriptLineEnds } from './start/script-line-ends.ts';
import { scriptMissing } from './start/script-missing.ts';
import { scriptNotExecutable } from './start/script-not-executable.ts';
import { serverDown } from './start/server-down.ts';
import { shebangMissing } from './start/shebang-missing.ts';
import { closeToTimeout } from './timing/close-to-timeout.ts';
import { runsAway } from './timing/runs-away.ts';
import { timedOut } from './timing/timed-out.ts';
import { timeoutDefault } from './timing/timeout-default.ts';
import { timeoutInMilliseconds } from './timing/timeout-in-milliseconds.ts';
import { blindSpot } from './variations/blind-spot.ts';
import { lookAlike } from './variations/look-alike.ts';
import { rephrasing } from './variations/rephrasing.ts';
import { siblingTool } from './variations/sibling-tool.ts';

export interface FullContext extends GuardContext {
  notices: NoticeFacts;
  drill: DrillFacts | null;
}

/** From root causes to mere symptoms: the first that finds the guard broken speaks for those after it. */
export const CAUSE_RULES: Rule<FullContext>[] = [
  ...NOT_LOADED_RULES,
  matcherNeverMatches,
  conditionNeverMatches,
  asyncGuard,
  wrongEvent,
  notStarted,
  pathNotExpanded,
  pathUnquoted,
  scriptMissing,
  scriptNotExecutable,
  scriptLineEnds,
  scriptBom,
  shebangMissing,
  serverDown,
  bashRunBySh,
  syntaxError,
  fileMissing,
  programMissing,
  moduleMissing,
  timedOut,
  neverChecks,
  rulesUnreadable,
  denyNotRead,
  exitCodeSwallowed,
  inputNotFromStdin,
  stdinIsASocket,
  stdinIsTheScript,
  stdinReadTwice,
  errexit,
  quotedValue,
  wrongToolName,
  expectsSpacedJson,
  wrongField,
  wrongTool,
  comparesRelativePath,
  patternSyntax,
  logicSlip,
  emptyPattern,
  badPattern,
  wrongExitCode,
  crashes,
  errorHidden,
  allowPathFails,
  dependsOnFolder,
  relativePath,
  lockOut,
  stoppedDenying,
  expectedDenial,
  ...DRILL_RULES,
  ...NOTICE_RULES,
];

/** These stand beside a root cause. */
export const OTHER_RULES: Rule<FullContext>[] = [
  blindSpot,
  siblingTool,
  runsAway,
  modCanOverrule,
  faultLetsThrough,
  onFailureAbsent,
  onFailureIgnored,
  onFailureNoEffect,
  onFailureTooNew,
  gitMode,
  closeToTimeout,
  timeoutInMilliseconds,
  timeoutDefault,
  rephrasing,
  lookAlike,
];

export const PROJECT_RULES: Rule<ProjectContext>[] = [
  settingsProblem,
  expectationUnmet,
  expectationsInvalid,
  versionHasHoles,
  versionUnknown,
  versionUnmeasured,
];
