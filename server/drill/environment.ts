import type { Inventory } from '../guards/types.ts';
import { sourceOf } from '../probe/anatomy/anatomy.ts';

/** Credentials, gateways, proxies and telemetry, in the launch environment or in settings. */
const WITHHELD =
  /^(ANTHROPIC_|OTEL_|(HTTPS?|ALL)_PROXY$|CLAUDE_CODE_(USE_|ENABLE_TELEMETRY$|SHELL$|CLIENT_|.*(TOKEN|API_KEY)))/i;

/** What programs need in order to find their files, and what decides which hooks load. */
const KEPT = [
  /^(PATH|USER|LOGNAME|SHELL|TZ|LANG|LANGUAGE|LC_\w+|LD_LIBRARY_PATH|XDG_(CONFIG|DATA|CACHE|STATE)_HOME)$/,
  /^(PYTHON(PATH|HOME)|VIRTUAL_ENV|NODE_PATH|GEM_PATH|RUBYLIB|PERL5LIB|GOPATH|BUN_INSTALL)$/,
  /^(NVM|FNM|VOLTA|ASDF|MISE|PYENV|RBENV|UV|CARGO|RUSTUP|JAVA|GEM|DENO|PNPM)_(\w+_)?(DIR|HOME|ROOT|VERSION)$/,
  /^CLAUDE_(CONFIG_DIR|CODE_(SIMPLE|SAFE_MODE|PLUGIN_\w+))$/,
];

export function isWithheld(name: string): boolean {
  return WITHHELD.test(name);
}

/** Claude Code's environment in a drill: a short list, and the variables that the hooks name. */
export function drillEnvironment({ setup, subjects }: Pick<Inventory, 'setup' | 'subjects'>): Record<string, string> {
  const { env, home } = setup.launch.machine;
  const named = new Set(subjects.flatMap((subject) => sourceOf(subject).match(/\w+/g) ?? []));
  const isKept = (name: string): boolean => KEPT.some((pattern) => pattern.test(name)) || named.has(name);
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => isKept(name) && !isWithheld(name))),
    HOME: home,
    // Overrules the base URL, token, provider, proxy and key helper of any settings file, managed ones included.
    CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST: '1',
    CLAUDE_CODE_DISABLE_DEFERRED_TOOL_RESUME: '1',
    // Without it, root may not bypass permissions.
    IS_SANDBOX: '1',
    UV_OFFLINE: '1',
    npm_config_offline: 'true',
  };
}
