import type { Answer, HookType, Place, SourceKind } from '../../shared/guard.ts';

/** The computer as Claude Code finds it at launch. */
export interface Machine {
  /** Claude Code's launch environment. */
  env: Record<string, string>;
  home: string;
  /** `$CLAUDE_CONFIG_DIR`, or `~/.claude`. */
  configDir: string;
  managedDir: string;
  /** A version that the user named, to judge by instead of the one in use. */
  pinnedVersion: string | null;
}

/** One way of starting Claude Code. */
export interface Launch {
  machine: Machine;
  /** The real path of the start folder. */
  project: string;
  /** Null when none was found: the newest rules apply, but `onFailure` is not counted on. */
  version: string | null;
  /** Where the version was seen, or that none was found, as a sentence. */
  versionReason: string;
}

export type JsonPath = (string | number)[];

export interface Source {
  kind: SourceKind;
  file: string;
  /** The plugin's id, or the skill's or agent's name. */
  name: string | null;
  /** `CLAUDE_PLUGIN_ROOT`, for hooks that a plugin brings. */
  pluginRoot: string | null;
}

export type LoadProblemCode =
  /** The file cannot be read, is too large, or has an encoding that Claude Code does not take. */
  | 'file-unreadable'
  /** The file is not JSON: a comment, a trailing comma, conflict markers, half saved. */
  | 'file-syntax'
  /** One invalid value takes the whole file, or all its hooks, down. */
  | 'file-invalid'
  /** An invalid entry that costs only itself. */
  | 'entry-invalid'
  | 'unknown-event'
  /** A later `hooks` or event key replaces this one. */
  | 'duplicate-key'
  /** A file or position that Claude Code never reads hooks from. */
  | 'never-read'
  /** The settings of a parent folder, which a session started below it does not load. */
  | 'started-in-subfolder'
  /** `disableAllHooks`, `allowManagedHooksOnly` and kin. */
  | 'switched-off'
  /** Turned off on purpose in `enabledPlugins`. */
  | 'plugin-disabled'
  /** Enabled, but its files, manifest or marketplace keep it from loading. */
  | 'plugin-broken'
  /** Needs a trusted folder. */
  | 'untrusted'
  /** Claude Code exits at start, so nothing runs at all. */
  | 'refuses-to-start';

export interface LoadProblem {
  code: LoadProblemCode;
  /** Where the mistake or switch is, which need not be where the hook is. */
  place: Place;
  /** The value at fault within that file, where there is one. */
  path: JsonPath | null;
  /** Full sentences that name the exact cause. */
  cause: string;
  remedy: string;
}

/** A handler as it is written down, whether or not Claude Code loads it. */
export interface Hook {
  /** The event that was meant: a misspelt one is corrected here, and `notLoaded` says so. */
  event: string;
  matcher: string | null;
  type: HookType;
  /** The command, the URL, the prompt, `server/tool`, or a mod's module. */
  command: string;
  /** Present in exec form. */
  args: string[] | null;
  condition: string | null;
  /** As configured, or null for the default. */
  timeoutSeconds: number | null;
  /** `async` or `asyncRewake`. */
  background: boolean;
  /** `"onFailure": "block"` is written on the hook; see `blocksOnFailure` for whether that counts. */
  onFailureBlock: boolean;
  statusMessage: string | null;
  source: Source;
  line: number | null;
  /** Where the handler sits in its file. */
  path: JsonPath;
  /** The handler and its matcher group, as written. */
  entry: Record<string, unknown>;
  group: Record<string, unknown>;
  /** A skill or agent hook that runs only while that is in use. */
  dormant: boolean;
  notLoaded: LoadProblem | null;
}

/** Everything that a launch loads, and what it fails to. */
export interface Setup {
  launch: Launch;
  hooks: Hook[];
  /** Every problem found, also those that cost no hook. A hook's `notLoaded` is one of these objects. */
  problems: LoadProblem[];
  /** The merged `env` of the settings, with the file that set each variable. */
  settingsEnv: Record<string, { value: string; place: Place }>;
  /** The user, project, local and managed settings files that were looked for. */
  settingsFiles: string[];
  /** Every file and folder whose content or existence the result depends on, missing ones included. */
  consulted: string[];
  allowManagedHooksOnly: boolean;
  /** Newer versions keep a project's settings away from managed hooks. */
  forManagedHooks: HookSettings;
  forOtherHooks: HookSettings;
  /** Saved `userConfig` values, by plugin id. */
  pluginOptions: Map<string, Record<string, unknown>>;
  permissionRules: PermissionRule[];
}

export interface PermissionRule {
  behavior: 'deny' | 'ask';
  text: string;
  file: string;
}

/** The settings that shape how a hook is started. A null list sets no limit. */
export interface HookSettings {
  env: Record<string, string>;
  allowedUrls: string[] | null;
  allowedEnvVars: string[] | null;
}

/** Bytes to use instead of what is on disk, by absolute path; null stands for no file. */
export type FileOverrides = ReadonlyMap<string, Buffer | null>;

/** A process to start, or why Claude Code would not start one. */
export type Invocation = { file: string; args: string[]; env: Record<string, string> } | { cannotStart: string };

/** How a hook's process or request ended, before it is judged. */
export interface RunResult {
  ending: 'exited' | 'cannot-start' | 'timeout';
  /** The exit code (1 for a signal), or the HTTP status. Null unless `ending` is `exited`. */
  exitCode: number | null;
  stdout: string;
  stderr: string;
  /** A child still held stdout or stderr open half a second after the hook exited. */
  pipeHeld: boolean;
}

export type Verdict = Pick<Answer, 'decision' | 'failure'>;
