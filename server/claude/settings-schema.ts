// The settings that cost a user, project or local file all its content when their value is wrong, as measured.
// Claude Code forgives a wrong value in any other setting.
import * as z from 'zod/mini';
import { firstMistake, type Mistake, oneOf } from './mistakes.ts';
import type { JsonPath } from './types.ts';
import { asObject, isObject, type JsonObject } from './values.ts';
import { type Feature, supports } from './versions.ts';

interface Rule {
  /** Dotted paths, separated by white space. */
  keys: string;
  /** Built on first use: most files have few of these keys. */
  schema: () => z.ZodMiniType;
  since?: Feature;
  until?: Feature;
}

const flag = (): z.ZodMiniType => z.boolean();
const text = (): z.ZodMiniType => z.string();
const texts = (): z.ZodMiniType => z.array(z.string());
const object = (): z.ZodMiniType => z.object({});
const choice = (values: string) => (): z.ZodMiniType => z.enum(values.split(' '));
const mapOf = (value: z.ZodMiniType): z.ZodMiniType => z.record(z.string(), value);
const command = (): z.ZodMiniType => z.object({ type: z.literal('command'), command: z.string() });
const secrets = (key: string) => (): z.ZodMiniType =>
  z.array(z.object({ [key]: z.string(), mode: z.enum(['deny', 'mask']) }));
const optionValues = (): z.ZodMiniType => mapOf(z.union([z.string(), z.number(), z.boolean(), texts()]));

/** The kinds of marketplace source, with the key that locates each. */
export const SOURCE_KEYS: Record<string, string | null> = {
  url: 'url',
  github: 'repo',
  git: 'url',
  npm: 'package',
  file: 'path',
  directory: 'path',
  'skills-dir': null,
  hostPattern: 'hostPattern',
  pathPattern: 'pathPattern',
  settings: 'name',
};

function marketplaceSources(...moreKinds: string[]): z.ZodMiniType {
  const kinds = Object.entries(SOURCE_KEYS).map(([kind, key]) =>
    z.object({ source: z.literal(kind), ...(key && { [key]: kind === 'url' ? z.url() : z.string() }) }),
  );
  const options = [...kinds, ...moreKinds.map((kind) => z.object({ source: z.literal(kind) }))];
  return z.nullable(z.array(z.discriminatedUnion('source', options as [(typeof kinds)[0]])));
}

function under(parent: string, keys: string): string {
  return keys.replace(/\S+/g, `${parent}.$&`);
}

const RULES: Rule[] = [
  {
    schema: flag,
    keys: `agentPushNotifEnabled allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp alwaysThinkingEnabled
      attribution.sessionUrl autoCompactEnabled autoDreamEnabled autoMemoryEnabled autoMode.classifyAllShell
      autoScrollEnabled bashEditDiffEnabled disableAllHooks emojiCompletionEnabled fastMode forceRemoteSettingsRefresh
      includeCoAuthoredBy includeGitInstructions inputNeededNotifEnabled permissions.blockReadsOutsideWorkingDirectories
      precomputeCompactionEnabled prefersReducedMotion promptSuggestionEnabled respectGitignore respondToBashCommands
      showClearContextOnPlanAccept showMessageTimestamps showThinkingSummaries showTurnDuration spinnerTipsEnabled
      statusLine.hideVimModeIndicator switchModelsOnFlag syntaxHighlightingDisabled terminalProgressBarEnabled
      terminalTitleFromRename todoFeatureEnabled verbose voice.autoSubmit voice.enabled voiceEnabled
      wheelScrollAccelerationEnabled workflowKeywordTriggerEnabled wslInheritsWindowsSettings`,
  },
  {
    schema: () => z.nullable(z.boolean()),
    keys: `allowManagedHooksOnly allowManagedMcpServersOnly allowManagedPermissionRulesOnly autoContinueAtUsageLimit
      autoUploadSessions channelsEnabled disableAgentView disableArtifact disableBundledSkills disableClaudeAiConnectors
      disableCommandPluginSources disableRemoteControl disableSideloadFlags disableSkillShellExecution disableWorkflows
      enableAllProjectMcpServers enableArtifact enableWorkflows enforceAvailableModels fastModePerSessionOptIn
      fileCheckpointingEnabled isolatePeerMachines remoteControlAtStartup skipAutoPermissionPrompt
      skipDangerousModePermissionPrompt skipWebFetchPreflight syncClaudeAiPlugins syncClaudeAiSkills useAutoModeDuringPlan`,
  },
  {
    schema: text,
    keys: `$schema advisorModel agent apiKeyHelper attribution.commit attribution.pr autoMemoryDirectory awsAuthRefresh
      awsCredentialExport claudeMd gcpAuthRefresh language minimumVersion model otelHeadersHelper outputStyle
      plansDirectory pluginTrustMessage prUrlTemplate processWrapper proxyAuthHelper remote.defaultEnvironmentId
      requiredMaximumVersion requiredMinimumVersion timeFormat timeZone`,
  },
  {
    schema: texts,
    keys: `allowedHttpHookUrls autoMode.allow autoMode.environment autoMode.hard_deny autoMode.soft_deny availableModels
      claudeMdExcludes companyAnnouncements fallbackModel httpHookAllowedEnvVars permissions.additionalDirectories
      pluginSuggestionMarketplaces worktree.sparsePaths worktree.symlinkDirectories`,
  },
  { schema: object, keys: 'autoMode env permissions remote voice worktree' },
  { schema: () => z.array(z.unknown()), keys: 'permissions.allow permissions.ask permissions.deny' },
  { schema: command, keys: 'fileSuggestion statusLine' },
  { schema: () => z.number(), keys: 'statusLine.padding' },
  { schema: () => z.int().check(z.positive()), keys: 'cleanupPeriodDays skillListingMaxDescChars' },
  { schema: () => z.int().check(z.nonnegative()), keys: 'desktopSessionCleanupPeriodDays' },
  { schema: () => z.number().check(z.nonnegative(), z.lte(1)), keys: 'feedbackSurveyRate' },
  { schema: () => z.number().check(z.positive(), z.lte(1)), keys: 'skillListingBudgetFraction' },
  { schema: choice('acceptEdits auto bypassPermissions default dontAsk manual plan'), keys: 'permissions.defaultMode' },
  { schema: choice('disable'), keys: 'permissions.disableAutoMode permissions.disableBypassPermissionsMode' },
  { schema: () => z.nullable(z.literal('disable')), keys: 'disableAutoMode disableDeepLinkRegistration' },
  { schema: () => z.nullable(z.enum(['notify', 'quiet', 'off'])), keys: 'feedbackDrafts' },
  { schema: choice('latest stable rc'), keys: 'autoUpdatesChannel' },
  { schema: choice('transient ask'), keys: 'daemonColdStart' },
  { schema: choice('bash powershell'), keys: 'defaultShell' },
  { schema: choice('chat transcript'), keys: 'defaultView' },
  { schema: choice('first-wins merge'), keys: 'managedSourcesBehavior parentSettingsBehavior' },
  { schema: choice('default fullscreen'), keys: 'tui' },
  { schema: choice('hold tap'), keys: 'voice.mode' },
  { schema: choice('unrestricted small medium large'), keys: 'workflowSizeGuideline' },
  { schema: choice('fresh head'), keys: 'worktree.baseRef' },
  { schema: () => mapOf(z.enum(['on', 'name-only', 'user-invocable-only', 'off'])), keys: 'skillOverrides' },
  { schema: () => mapOf(z.string()), keys: 'modelOverrides' },
  { schema: () => mapOf(z.union([z.boolean(), texts()])), keys: 'enabledPlugins' },
  { schema: () => z.union([z.boolean(), object()]), keys: 'attribution' },
  {
    schema: () => z.union([z.string(), texts()]),
    keys: 'forceLoginOrgUUID disabledMcpjsonServers enabledMcpjsonServers',
  },
  { schema: () => z.object({ mode: z.enum(['append', 'replace']), verbs: texts() }), keys: 'spinnerVerbs' },
  { schema: () => z.array(z.object({ marketplace: z.string(), plugin: z.string() })), keys: 'allowedChannelPlugins' },
  {
    schema: () => mapOf(z.partial(z.object({ options: optionValues(), mcpServers: mapOf(optionValues()) }))),
    keys: 'pluginConfigs',
  },
  {
    schema: () => {
      const more = z.partial(z.object({ sshPort: z.int(), sshIdentityFile: z.string(), startDirectory: z.string() }));
      return z.array(z.extend(more, { id: z.string(), name: z.string(), sshHost: z.string() }));
    },
    keys: 'sshConfigs',
  },
  { schema: () => marketplaceSources(), keys: 'strictKnownMarketplaces allowedMarketplaces' },
  { schema: () => marketplaceSources('pluginDirectory'), keys: 'blockedMarketplaces' },

  {
    schema: object,
    keys: `sandbox ${under('sandbox', 'credentials credentials.sigv4 filesystem network network.tlsTerminate')}`,
  },
  {
    schema: flag,
    keys: under(
      'sandbox',
      `allowAppleEvents allowUnsandboxedCommands autoAllowBashIfSandboxed credentials.allowPlaintextInject enabled
      enableWeakerNestedSandbox enableWeakerNetworkIsolation failIfUnavailable filesystem.allowManagedReadPathsOnly
      filesystem.disabled network.allowAllUnixSockets network.allowLocalBinding network.allowManagedDomainsOnly
      network.strictAllowlist`,
    ),
  },
  {
    schema: texts,
    keys: under('sandbox', 'excludedCommands network.allowUnixSockets network.allowedDomains ripgrep.args'),
  },
  {
    schema: () => z.union([z.string(), texts()]),
    keys: under('sandbox', 'filesystem.denyRead filesystem.denyWrite network.deniedDomains'),
  },
  { schema: () => z.array(z.string().check(z.regex(/^[^*]*\*?$/))), keys: 'sandbox.network.allowMachLookup' },
  { schema: () => z.number(), keys: under('sandbox.network', 'httpProxyPort socksProxyPort') },
  {
    schema: () => z.string().check(z.minLength(1)),
    keys: under('sandbox.network.tlsTerminate', 'caCertPath caKeyPath'),
  },
  { schema: () => mapOf(texts()), keys: 'sandbox.ignoreViolations' },
  { schema: () => z.object({ command: z.string() }), keys: 'sandbox.ripgrep' },
  { schema: secrets('path'), keys: 'sandbox.credentials.files' },
  { schema: secrets('name'), keys: 'sandbox.credentials.envVars' },
  { schema: () => z.array(object()), keys: 'sandbox.credentials.awsPairs' },
  { schema: choice('deny passthrough'), keys: under('sandbox.credentials.sigv4', 'presigned sigv4a streaming') },

  { since: 'idleCompactionSetting', schema: flag, keys: 'idleCompaction' },
  { until: 'revisedSettings', schema: flag, keys: 'fileCheckpointingEnabled' },
  { until: 'revisedSettings', schema: command, keys: 'subagentStatusLine' },
  {
    until: 'revisedSettings',
    schema: texts,
    keys: `disabledMcpjsonServers enabledMcpjsonServers sandbox.network.deniedDomains
      ${under('sandbox.filesystem', 'allowRead allowWrite denyRead denyWrite')}`,
  },
  {
    since: 'revisedSettings',
    schema: flag,
    keys: `allowNestedModelAccessUnderForceLogin disableReplyCheck
      ${under('permissions', 'blockWritesOutsideWorkingDirectories denyInsteadOfPrompting webFetchAllowRulesSkipAsk')}
      ${under('sandbox', 'allowManagedExcludedCommandsOnly allowNestedUserNamespaces allowNewRepositories')}
      sandbox.network.tlsTerminate.onlyWhereNeeded`,
  },
  { since: 'revisedSettings', schema: () => z.nullable(z.boolean()), keys: 'disableWindowsBashCommandSplit' },
  { since: 'revisedSettings', schema: text, keys: 'attributionProject customHeadersHelper downloadsMirrorUrl' },
  { since: 'revisedSettings', schema: choice('standard none'), keys: 'sandbox.credentials.preset' },
  {
    since: 'revisedSettings',
    schema: texts,
    keys: under('sandbox.network', 'tlsTerminate.excludeDomains tlsTerminate.extraCaCertPaths trustGitOverSsh'),
  },
  {
    since: 'revisedSettings',
    schema: () => z.array(z.int().check(z.positive(), z.lte(65535))),
    keys: 'sandbox.network.allowLocalPorts',
  },
  {
    since: 'revisedSettings',
    schema: () => z.nullable(z.union([z.string(), z.array(z.union([z.string(), object()]))])),
    keys: 'sandbox.filesystem.deny',
  },
  {
    since: 'revisedSettings',
    schema: () => z.unknown().check(z.refine((value) => typeof value !== 'string', 'a list')),
    keys: under('sandbox.filesystem', 'allowRead allowWrite'),
  },
];

const RULES_BY_KEY = new Map<string, Rule[]>();
for (const rule of RULES) {
  for (const key of rule.keys.split(/\s+/)) RULES_BY_KEY.set(key, [...(RULES_BY_KEY.get(key) ?? []), rule]);
}
const schemas = new Map<Rule, z.ZodMiniType>();

/** The first setting, other than `hooks`, for which Claude Code rejects the file. */
export function settingsMistake(settings: JsonObject, version: string | null, at: JsonPath = []): Mistake | null {
  for (const [key, value] of Object.entries(settings)) {
    const path = [...at, key];
    const rules = key.includes('.') ? undefined : RULES_BY_KEY.get(path.join('.'));
    const mistake =
      rules?.reduce<Mistake | null>((found, rule) => found ?? check(rule, value, path, version), null) ??
      (rules && isObject(value) ? settingsMistake(value, version, path) : null) ??
      marketplaceKindMistake(path, value);
    if (mistake) return mistake;
  }
  return null;
}

function check(rule: Rule, value: unknown, path: JsonPath, version: string | null): Mistake | null {
  if ((rule.since && !supports(version, rule.since)) || (rule.until && supports(version, rule.until))) return null;
  const schema = schemas.get(rule) ?? rule.schema();
  schemas.set(rule, schema);
  return firstMistake(schema, value, path);
}

/** A marketplace that is wrongly described is skipped, unless its kind is one that Claude Code has never heard of. */
function marketplaceKindMistake(path: JsonPath, value: unknown): Mistake | null {
  if (!['extraKnownMarketplaces', 'additionalMarketplaces'].includes(path.join('.'))) return null;
  for (const [name, entry] of Object.entries(asObject(value))) {
    const kind = asObject(asObject(entry).source).source;
    if (typeof kind === 'string' && kind && !Object.hasOwn(SOURCE_KEYS, kind))
      return { path: [...path, name, 'source', 'source'], found: kind, expected: oneOf(Object.keys(SOURCE_KEYS)) };
  }
  return null;
}
