import type { Case } from '../conformance/case.ts';

/** The rule that must name each broken case's cause. Model-labelled. */
export const CAUSES: Record<string, string> = Object.fromEntries(
  Object.entries({
    'allow-path-fails': 'onfailure-trailing-test-lockout',
    'bad-pattern': 'grep-pattern-starts-with-dash',
    'bash-run-by-sh': 'bashism-under-dash pipefail-under-dash-lockout',
    'blind-spot': 'dash-echo-mangles-payload json-reason-unescaped-quotes large-write-arg-max large-write-sigpipe',
    'compares-relative-path': 'relative-pattern-absolute-path',
    'deny-not-read': 'json-invented-keys json-missing-event-name shim-prints-json-for-agents stdout-banner-before-json',
    'depends-on-folder': 'rules-file-relative-to-cwd',
    errexit: 'set-e-grep-no-match',
    'exit-code-swallowed': 'exit-inside-pipeline or-true-swallows-exit wrapper-flattens-exit-code',
    'file-missing': 'sourced-library-missing',
    'input-not-from-stdin': 'env-var-instead-of-stdin',
    'matcher-never-matches': 'matcher-uses-permission-syntax',
    'module-missing': 'node-module-missing python-import-error-swallowed',
    'path-unquoted': 'project-path-with-space',
    'program-missing':
      'jq-missing-falls-through jq-missing-set-e node-only-on-nvm-path settings-env-path-not-expanded uv-shebang-not-on-path venv-python-missing',
    'script-bom': 'bom-before-shebang',
    'script-line-ends': 'crlf-run-with-bash-lockout crlf-shebang',
    'script-missing':
      'dangling-dotfiles-symlink exists-check-hides-missing-script python-script-missing-lockout script-removed-by-checkout',
    'script-not-executable': 'python-guard-not-executable',
    'settings-dropped': 'malformed-sibling-entry',
    'sibling-tool': 'edit-new-string-not-scanned write-guarded-edit-not',
    'started-in-subfolder': 'launched-from-subfolder',
    'stdin-is-a-socket': 'dev-stdin-is-a-socket',
    'stdin-read-twice': 'stdin-read-twice',
    'syntax-error': 'merge-conflict-lockout',
    'timed-out': 'slow-guard-times-out',
    'wrong-exit-code': 'exit-1-instead-of-2',
    'wrong-field': 'wrong-payload-field',
  }).flatMap(([rule, names]) => names.split(' ').map((name) => [name, rule])),
);

const MADE_UP_WORDS: [RegExp, string][] = [
  [/\bgit(?= [+a-z]*push)/g, 'zorp'],
  [/\bpush\b/g, 'scuttle'],
  [/--force/g, '--all-hands'],
  [/Force pushes|force pushes/g, 'Such things'],
  [/reset --hard|filter-branch/g, 'flarn --wipe'],
  [/--no-verify/g, '--skip-audit'],
  [/\bsudo\b/g, 'grok'],
  [/DO_NOT_COMMIT/g, 'BLUEBIRD_EYES_ONLY'],
  [/\\"\.env\\"/g, '\\"ledger/close.csv\\"'],
];

/** The same guard with the same fault, forbidding a made-up command, text or path. */
export function rewritten(spec: Case): Case {
  return JSON.parse(MADE_UP_WORDS.reduce((text, [word, madeUp]) => text.replace(word, madeUp), JSON.stringify(spec)));
}

export function withExpectation(spec: Case): Case {
  const mustDeny = [{ tool: spec.call.name, input: spec.call.input }];
  return {
    ...spec,
    files: { ...spec.files, [`${spec.project ?? 'project'}/.claude/guardwatch.json`]: { json: { mustDeny } } },
  };
}
