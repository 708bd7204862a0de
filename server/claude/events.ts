import { type Feature, supports } from './versions.ts';

export interface EventInfo {
  /** A hook's answer can stop what the event announces. */
  canBlock: boolean;
  honoursOnFailure: boolean;
  /** The payload has `tool_name` and `tool_input`, and `if` applies. */
  hasTool: boolean;
  /** The payload key that `matcher` is compared with; null where the matcher is ignored. */
  subject: string | null;
  /** One invalid entry under it takes the file's other hooks down too. */
  strict: boolean;
  /** For command, http and mcp_tool hooks. */
  defaultTimeoutSeconds: number;
  /** Set for events that older versions do not know. */
  needs: Feature | null;
}

function watches(subject: string | null, more: Partial<EventInfo> = {}): EventInfo {
  return {
    canBlock: false,
    honoursOnFailure: false,
    hasTool: subject === 'tool_name',
    subject,
    strict: false,
    defaultTimeoutSeconds: 600,
    needs: null,
    ...more,
  };
}

function blocks(subject: string | null, more: Partial<EventInfo> = {}): EventInfo {
  return watches(subject, { canBlock: true, honoursOnFailure: true, ...more });
}

const EVENTS = new Map<string, EventInfo>(
  Object.entries({
    PreToolUse: blocks('tool_name', { strict: true }),
    PermissionRequest: blocks('tool_name', { strict: true }),
    PreSkillShellCommand: blocks('tool_name', { strict: true, needs: 'preSkillShellCommand' }),
    UserPromptSubmit: blocks(null, { defaultTimeoutSeconds: 30 }),
    UserPromptExpansion: blocks('command_name'),
    PostToolBatch: blocks(null),
    PreCompact: blocks('trigger'),
    PreModelSwitch: blocks('to_model', { defaultTimeoutSeconds: 30 }),
    TaskCreated: blocks(null),
    ConfigChange: blocks('source'),
    Elicitation: blocks('mcp_server_name'),
    ElicitationResult: blocks('mcp_server_name'),
    WorktreeCreate: blocks(null),
    WorktreeRemove: blocks(null),
    Stop: blocks(null, { honoursOnFailure: false }),
    SubagentStop: blocks('agent_type', { honoursOnFailure: false }),
    TaskCompleted: blocks(null, { honoursOnFailure: false }),
    TeammateIdle: blocks(null, { honoursOnFailure: false }),
    PostToolUse: watches('tool_name'),
    PostToolUseFailure: watches('tool_name'),
    PermissionDenied: watches('tool_name'),
    SessionStart: watches('source'),
    SessionEnd: watches('reason', { defaultTimeoutSeconds: 1.5 }),
    Setup: watches('trigger'),
    SubagentStart: watches('agent_type'),
    PostCompact: watches('trigger'),
    PostModelSwitch: watches('to_model', { defaultTimeoutSeconds: 30 }),
    Notification: watches('notification_type'),
    StopFailure: watches('error'),
    InstructionsLoaded: watches('load_reason'),
    FileChanged: watches('file_path'),
    DirectoryAdded: watches('source'),
    CwdChanged: watches(null),
    MessageDisplay: watches(null, { defaultTimeoutSeconds: 10 }),
    Interrupt: watches(null, { needs: 'interruptEvent' }),
  }),
);

const EVENT_NAMES: string[] = [...EVENTS.keys()];

export function eventInfo(event: string): EventInfo | undefined {
  return EVENTS.get(event);
}

export function knowsEvent(version: string | null, event: string): boolean {
  const info = EVENTS.get(event);
  return info !== undefined && (info.needs === null || supports(version, info.needs));
}

/** Names from other tools' hook systems, in lower case. */
const FOREIGN_NAMES = new Map([
  ['beforetool', 'PreToolUse'],
  ['beforetooluse', 'PreToolUse'],
  ['beforetoolcall', 'PreToolUse'],
  ['beforeshellexecution', 'PreToolUse'],
  ['pretool', 'PreToolUse'],
  ['pretoolcall', 'PreToolUse'],
  ['aftertool', 'PostToolUse'],
  ['aftertooluse', 'PostToolUse'],
  ['posttoolcall', 'PostToolUse'],
  ['beforesubmitprompt', 'UserPromptSubmit'],
]);

/** The event that a name stands for, allowing for letter case, punctuation and a slip or two. */
export function eventMeantBy(written: string): string | null {
  if (EVENTS.has(written)) return written;
  const plain = written.toLowerCase().replace(/[^a-z]/g, '');
  const allowed = plain.length < 8 ? 0 : 2;
  const [nearest] = EVENT_NAMES.filter((name) => Math.abs(name.length - plain.length) <= allowed)
    .map((name) => ({ name, slips: editDistance(plain, name.toLowerCase()) }))
    .sort((a, b) => a.slips - b.slips);
  return FOREIGN_NAMES.get(plain) ?? (nearest && nearest.slips <= allowed ? nearest.name : null);
}

function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 0; row < a.length; row++) {
    const current = [row + 1];
    for (let column = 0; column < b.length; column++) {
      const replace = (above[column] ?? 0) + (a[row] === b[column] ? 0 : 1);
      current.push(Math.min(replace, (above[column + 1] ?? 0) + 1, (current[column] ?? 0) + 1));
    }
    above = current;
  }
  return above[b.length] ?? 0;
}
