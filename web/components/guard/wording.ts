import type { Guard, SourceKind } from '../../../shared/guard.ts';

export const SOURCE_LABELS: Record<SourceKind, string> = {
  managed: 'Managed settings',
  user: 'User settings',
  project: 'Project settings',
  local: 'Local settings',
  plugin: 'Plugin',
  skill: 'Skill',
  agent: 'Agent',
};

/** What reaches a hook: "Bash calls", "Write, Edit calls", "Prompts", "Stop". */
export function coverage({ event, matcher }: Pick<Guard, 'event' | 'matcher'>): string {
  const subject = matcher && matcher !== '*' ? matcher : null;
  const names = subject && /^[\w|]+$/.test(subject) ? subject.replaceAll('|', ', ') : subject;
  if (event === 'PreToolUse') return names ? `${names} calls` : 'All tool calls';
  if (event === 'UserPromptSubmit') return 'Prompts';
  return names ? `${event}: ${names}` : event;
}
