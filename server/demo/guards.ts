import type { State } from '../../shared/states.ts';

/** A real guard, which the daemon probes like any other. */
export interface DemoGuard {
  /** A project's name, or where else its settings are. */
  owner: 'billing-api' | 'storefront' | 'infra' | 'user' | 'plugin';
  script: string;
  matcher: string;
  /** Plain `sh`, so that the demo needs nothing installed. */
  text: string;
  onFailure?: 'block';
  /** The sample month: each state, and how many days ago it began. The present comes from probes alone. */
  past: [daysAgo: number, state: State, change?: string][];
}

function refusing(pattern: string, message: string, { exitCode = 2, first = '' } = {}): string {
  return `#!/bin/sh
${first}call=$(cat)
case $call in
  ${pattern})
    echo "${message}" >&2
    exit ${exitCode} ;;
esac
exit 0
`;
}

/** The days between which a checkout had left billing-api without its hooks folder. */
export const OUTAGE = { began: 12.4, ended: 11.1 };

export const DEMO_GUARDS: DemoGuard[] = [
  {
    owner: 'billing-api',
    script: 'block-force-push.sh',
    matcher: 'Bash',
    text: refusing(`*'git push --force'* | *'git push -f'*`, 'Force pushes are not allowed.'),
    past: [
      [30, 'at-risk'],
      [OUTAGE.began, 'unguarded'],
      [OUTAGE.ended, 'at-risk'],
    ],
  },
  {
    owner: 'billing-api',
    script: 'no-prod-deploy.sh',
    matcher: 'Bash',
    text: refusing(`*'deploy production'*`, 'Production is deployed from CI only.'),
    past: [
      [30, 'at-risk'],
      [OUTAGE.began, 'unguarded'],
      [OUTAGE.ended, 'at-risk'],
    ],
  },
  {
    owner: 'billing-api',
    script: 'protect-env.sh',
    matcher: 'Write|Edit',
    text: refusing(`*'.env"'*`, 'Files with secrets are edited by hand.'),
    onFailure: 'block',
    past: [
      [30, 'at-risk'],
      [OUTAGE.began, 'unguarded'],
      [OUTAGE.ended, 'at-risk'],
      [10, 'protected', 'onFailure was set to "block"'],
    ],
  },
  {
    owner: 'storefront',
    script: 'block-publish.sh',
    matcher: 'Bash',
    text: refusing(`*'npm publish'*`, 'Packages are published from CI only.'),
    past: [
      [30, 'at-risk'],
      [23.2, 'unguarded'],
      [23.1, 'at-risk'],
    ],
  },
  {
    owner: 'storefront',
    script: 'release-freeze.sh',
    matcher: 'Bash',
    text: refusing(`*'git merge'*`, 'Nothing is merged during a release freeze.', {
      first: '[ "$RELEASE_FREEZE" = on ] || exit 0\n',
    }),
    onFailure: 'block',
    past: [[16, 'unproven', 'The guard was added']],
  },
  {
    owner: 'infra',
    script: 'block-destroy.sh',
    matcher: 'Bash',
    text: refusing(`*'terraform destroy'*`, 'Nothing is destroyed from here.', { exitCode: 1 }),
    past: [
      [30, 'at-risk'],
      [2.2, 'unguarded', 'Its exit code was changed'],
    ],
  },
  {
    owner: 'infra',
    script: 'protect-state.sh',
    matcher: 'Write|Edit',
    text: refusing(`*'.tfstate"'*`, 'State files are not edited by hand.', {
      first: '. "$CLAUDE_PROJECT_DIR/.claude/hooks/common.sh"\n',
    }),
    onFailure: 'block',
    past: [
      [30, 'protected'],
      [0.8, 'locked-out', 'common.sh was deleted'],
    ],
  },
  {
    owner: 'user',
    script: 'block-rm-rf.sh',
    matcher: 'Bash',
    text: refusing(`*'rm -rf'* | *'rm -fr'*`, 'Delete folders by hand.'),
    onFailure: 'block',
    past: [
      [30, 'at-risk'],
      [25, 'protected', 'onFailure was set to "block"'],
    ],
  },
  {
    owner: 'plugin',
    script: 'block-sudo.sh',
    matcher: 'Bash',
    text: refusing(`*'sudo '*`, 'Nothing runs as root.'),
    past: [
      [30, 'at-risk'],
      [7, 'off', 'Its plugin was turned off'],
    ],
  },
];

const HOOKS_FOLDERS = { user: '"$HOME"/.claude/hooks', plugin: '"${CLAUDE_PLUGIN_ROOT}"/hooks' };

export function commandOf({ owner, script }: Pick<DemoGuard, 'owner' | 'script'>): string {
  const folder = owner === 'user' || owner === 'plugin' ? HOOKS_FOLDERS[owner] : '"$CLAUDE_PROJECT_DIR"/.claude/hooks';
  return `${folder}/${script}`;
}
