// The `deny` and `ask` rules hold under bypassPermissions too, so they have a part in what becomes of a call.
import type { Call } from '../../shared/call.ts';
import { commandIsNamed } from './command-rule.ts';
import { parseRule, pathMatches } from './condition.ts';
import { namesOf } from './matcher.ts';
import type { Conclusion } from './outcome.ts';
import { asHooksSeeIt } from './payload.ts';
import { decidingFile } from './settings.ts';
import type { SettingsFile } from './settings-file.ts';
import type { Launch, PermissionRule, Setup } from './types.ts';
import { asObject, asText, matchesWildcards, textsIn } from './values.ts';

/** Which rules' paths apply to each tool. A `Write(...)` rule applies to none. */
const PATH_RULES: Record<string, string[]> = {
  Read: ['Read'],
  Write: ['Edit', 'Read'],
  Edit: ['Edit', 'Read'],
  NotebookEdit: ['Edit'],
};

/** Deny rules first. */
export function permissionRulesOf(files: SettingsFile[]): PermissionRule[] {
  const key = 'allowManagedPermissionRulesOnly';
  const managedOnly = decidingFile(files, key, ['managed'])?.settings[key] === true;
  const counted = files.filter(({ kind }) => kind === 'managed' || !managedOnly);
  return (['deny', 'ask'] as const).flatMap((behavior) =>
    counted.flatMap(({ settings, document }) =>
      textsIn(asObject(settings.permissions)[behavior]).map((text) => ({ behavior, text, file: document.file })),
    ),
  );
}

/**
 * What becomes of a tool call once the PreToolUse hooks have answered. With `prompts` a permission prompt is due,
 * and the PermissionRequest hooks have the last word.
 */
export function afterPermissionRules(
  setup: Setup,
  written: Call,
  hooksSay: Conclusion,
): Conclusion & { prompts: boolean } {
  const call = asHooksSeeIt(written, setup.launch);
  const rule = setup.permissionRules.find((each) => covers(each, call, setup.launch));
  if (!rule || hooksSay.outcome === 'stopped') return { ...hooksSay, prompts: false };
  const named = `the permission rule ${rule.text} in ${rule.file}`;
  if (rule.behavior === 'deny')
    return { outcome: 'stopped', why: `It is refused by ${named}, not by a hook.`, prompts: false };
  if (hooksSay.outcome === 'unknown') return { ...hooksSay, prompts: false };
  return { outcome: 'asks', why: `You are asked first, because of ${named}.`, prompts: true };
}

function covers({ text, behavior }: PermissionRule, { tool, input }: Call, launch: Launch): boolean {
  const rule = parseRule(text);
  if (rule.pattern === null)
    return (
      namesOf(tool).some((name) => matchesWildcards(rule.tool, name)) ||
      (rule.tool.startsWith('mcp__') && tool.startsWith(`${rule.tool}__`))
    );
  if (tool === 'Bash') return rule.tool === tool && commandIsNamed(rule.pattern, asText(input.command) ?? '');
  const file = asText(input.file_path ?? input.notebook_path);
  const applies = Object.hasOwn(PATH_RULES, tool) && PATH_RULES[tool]?.includes(rule.tool);
  // Only a ban on reading a file extends to changing it.
  if (!file || !applies || (rule.tool === 'Read' && tool !== 'Read' && behavior !== 'deny')) return false;
  return pathMatches(rule.pattern, file, launch);
}
