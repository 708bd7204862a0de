import { randomUUID } from 'node:crypto';
import { join, resolve } from 'node:path';
import { bash, type Call } from '../../shared/call.ts';
import { eventInfo } from './events.ts';
import { transcriptsFolder } from './machine.ts';
import { matcherCovers } from './matcher.ts';
import { transcriptFolderName } from './transcript-heads.ts';
import type { Hook, Launch } from './types.ts';
import type { JsonObject } from './values.ts';
import { supports } from './versions.ts';

export interface PayloadContext {
  launch: Launch;
  sessionId: string;
  /** Where Claude has got to with `cd`. */
  cwd: string;
  /** The hook that gets the payload, for the few calls that hooks see differently. */
  hook?: Hook;
}

export const EFFORT = 'medium';
const MODEL = 'claude-sonnet-5';
const TASK = { task_id: '1', task_subject: 'Update the README', task_description: 'Describe the new option.' };
const STOP = { stop_hook_active: false, last_assistant_message: 'Done.', background_tasks: [], session_crons: [] };

/** Harmless values for the keys of each event that has no tool. */
const SAMPLE_INPUTS: Record<string, JsonObject> = {
  UserPromptSubmit: { prompt: 'What does this project do?' },
  UserPromptExpansion: {
    expansion_type: 'slash_command',
    command_name: 'explain',
    command_args: '',
    command_source: 'projectSettings',
    prompt: '/explain',
  },
  PostToolBatch: {
    tool_calls: [{ tool_name: 'Bash', tool_input: { command: 'ls' }, tool_use_id: 'toolu_01', tool_response: '' }],
  },
  PreCompact: { trigger: 'manual', custom_instructions: null },
  PreModelSwitch: {
    from_model: MODEL,
    to_model: MODEL,
    requested_model: 'sonnet',
    source: 'command',
    context_tokens: 0,
    prompt_cache_warm: false,
    cache_ttl: '5m',
    estimated_cache_write_usd: 0,
    pricing: 'default',
  },
  TaskCreated: TASK,
  TaskCompleted: TASK,
  Stop: STOP,
  SubagentStop: { ...STOP, agent_id: 'a1', agent_type: 'general-purpose', agent_transcript_path: '' },
  TeammateIdle: { teammate_name: 'reviewer', team_name: 'team' },
  ConfigChange: { source: 'skills' },
  Elicitation: { mcp_server_name: 'docs', message: 'Which page?', mode: 'form' },
  ElicitationResult: { mcp_server_name: 'docs', mode: 'form', action: 'accept', content: {} },
  WorktreeCreate: { name: 'feature' },
  WorktreeRemove: { worktree_path: '.claude/worktrees/feature' },
};

/** A harmless call for the event. */
export function sampleCall(event: string): Call {
  return eventInfo(event)?.hasTool ? bash('ls') : { tool: event, input: { ...SAMPLE_INPUTS[event] } };
}

/** Claude Code tidies a call before any hook sees it. */
export function asHooksSeeIt(call: Call, launch: Launch, cwd: string = launch.project): Call {
  const input = { ...SAMPLE_INPUTS[call.tool], ...call.input };
  if (['Write', 'Edit', 'Read'].includes(call.tool) && typeof input.file_path === 'string')
    input.file_path = absolutePath(input.file_path, launch, cwd);
  if (call.tool === 'NotebookEdit' && typeof input.notebook_path === 'string')
    input.notebook_path = absolutePath(input.notebook_path, launch, cwd);
  if (call.tool === 'Edit') input.replace_all ??= false;
  const written = call.tool === 'Write' ? 'content' : call.tool === 'Edit' ? 'new_string' : '';
  const text = input[written];
  if (typeof text === 'string' && !/\.mdx?$/i.test(String(input.file_path)))
    input[written] = text
      .split(/(\r\n|\n|\r)/)
      .map((part, index) => (index % 2 ? part : part.trimEnd()))
      .join('');
  const needlessCd = `cd ${cwd} && `;
  if (call.tool === 'Bash' && typeof input.command === 'string' && input.command.startsWith(needlessCd))
    input.command = input.command.slice(needlessCd.length);
  return { tool: call.tool === 'Task' ? 'Agent' : call.tool, input };
}

/** A Monitor command also goes to hooks for Bash, as a Bash call. */
export function seesAsBash(hook: Hook, { tool }: Call, { version }: Launch): boolean {
  return (
    tool === 'Monitor' &&
    supports(version, 'monitorAsBash') &&
    !matcherCovers(hook, tool) &&
    matcherCovers(hook, 'Bash')
  );
}

/** What a hook reads on stdin, with the keys in Claude Code's order. */
export function buildPayload(
  event: string,
  written: Call,
  { launch, sessionId, cwd, hook }: PayloadContext,
): JsonObject {
  const call = asHooksSeeIt(
    hook && seesAsBash(hook, written, launch) ? { ...written, tool: 'Bash' } : written,
    launch,
    cwd,
  );
  const hasTool = eventInfo(event)?.hasTool;
  const transcripts = join(transcriptsFolder(launch.machine), transcriptFolderName(launch.project));
  return {
    session_id: sessionId,
    transcript_path: join(transcripts, `${sessionId}.jsonl`),
    cwd,
    prompt_id: randomUUID(),
    permission_mode: 'bypassPermissions',
    ...(!event.startsWith('UserPrompt') && { effort: { level: EFFORT } }),
    ...(supports(launch.version, 'modelInPayload') && {
      model: MODEL,
      context_window: { context_window_size: 200_000 },
    }),
    hook_event_name: event,
    ...(hasTool ? toolKeys(event, call) : call.input),
  };
}

function toolKeys(event: string, { tool, input }: Call): JsonObject {
  const server = /^mcp__(.+?)__/.exec(tool)?.[1];
  return {
    tool_name: tool,
    tool_input: input,
    ...(event === 'PermissionRequest'
      ? { permission_suggestions: [] }
      : { tool_use_id: `toolu_01${randomUUID().replaceAll('-', '').slice(0, 22)}` }),
    ...(event === 'PreSkillShellCommand' && {
      command_name: 'explain',
      command_source: 'projectSettings',
      invoked_by: 'user',
    }),
    ...(server && { mcp_server: { name: server, source: 'project' } }),
  };
}

function absolutePath(path: string, { machine }: Launch, cwd: string): string {
  return resolve(
    cwd,
    path.trim().replace(/^~(?=\/|$)/, () => machine.home),
  );
}
