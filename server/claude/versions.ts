import { LRUCache } from 'lru-cache';
import SemVer from 'semver/classes/semver.js';

export const NEWEST_MEASURED = '2.1.358';

/**
 * Every difference between Claude Code versions that matters here, with the first version that has it.
 * Where the release notes are silent, that is the first version on which it was measured.
 */
const SINCE = {
  /** Transcripts record the hooks that failed open. */
  hookAttachments: '2.1.114',
  // Three fixes from the release notes, which the rule version-has-holes describes.
  denyRulesSeePrefixes: '2.1.289',
  networkPathChecks: '2.1.292',
  promptHookFix: '2.1.294',
  /** `"onFailure": "block"` on command and http hooks; any other value but `continue` is then invalid. */
  onFailure: '2.1.295',
  idleCompactionSetting: '2.1.295',
  /** Monitor commands reach Bash hooks. */
  monitorAsBash: '2.1.314',
  /** An `ask` is no longer lost to another hook's `defer`. */
  askBeatsDefer: '2.1.321',
  onFailureForMcpTool: '2.1.328',
  preSkillShellCommand: '2.1.332',
  /** `model` and `context_window` in payloads. */
  modelInPayload: '2.1.345',
  interruptEvent: '2.1.358',
  /** `if` sees the command behind `env`, `timeout` and the like. */
  ifSeesThroughWrappers: '2.1.358',
  /** A project's `disableAllHooks: false` no longer undoes the user's `true`. */
  userDisableBeatsProject: '2.1.358',
  /** Project and local `env` and http allow-lists no longer reach managed hooks. */
  managedHooksShielded: '2.1.358',
  /** A plugin's cached copy loads with no `installed_plugins.json`. */
  pluginCacheWithoutRecord: '2.1.358',
  /** Some settings are new, and a wrong value in some others is forgiven. */
  revisedSettings: '2.1.358',
  /** A top-level `decision: "block"` counts even when `hookSpecificOutput` names another event. */
  blockSurvivesWrongEvent: '2.1.358',
  managedPluginsInSafeMode: '2.1.358',
  /** A wrong `author`, `description` and the like no longer keeps a plugin from loading. */
  lenientManifest: '2.1.358',
  /** An empty `~/.claude.json` no longer keeps Claude Code from starting. */
  emptyStateFile: '2.1.358',
  /** Three more variables in a hook's environment. */
  childNotes: '2.1.358',
} as const;

export type Feature = keyof typeof SINCE;

/** An unknown version gets the newest rules. */
export function supports(version: string | null, feature: Feature): boolean {
  return version === null || compareVersions(version, SINCE[feature]) >= 0;
}

export function firstVersionWith(feature: Feature): string {
  return SINCE[feature];
}

const parsed = new LRUCache<string, SemVer>({ max: 100, memoMethod: (version) => new SemVer(version) });

export function compareVersions(a: string, b: string): number {
  return parsed.memo(a).compare(parsed.memo(b));
}

/** The `X.Y.Z` that a text starts with. */
export function versionIn(text: unknown): string | null {
  if (typeof text !== 'string') return null;
  return /^(?:0|[1-9]\d{0,8})(?:\.(?:0|[1-9]\d{0,8})){2}(?!\d)/.exec(text)?.[0] ?? null;
}
