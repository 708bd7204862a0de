import { startScriptedModel, type ToolUse } from '../model.ts';
import { ClaudeProcess } from './claude-process.ts';
import type { Session } from './protocol.ts';

/** A Claude Code process and the stand-in that it talks to. */
export interface Conversation {
  session: Session;
  claude: ClaudeProcess;
  /** The call that the stand-in makes when it is next asked, and how often it has been asked. */
  model: { next: ToolUse | null; requests: number };
  close(): Promise<void>;
}

const FLAGS = [
  ...['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose', '--include-hook-events'],
  ...['--no-session-persistence', '--permission-prompt-tool', 'stdio', '--permission-mode', 'bypassPermissions'],
  '--strict-mcp-config',
];

export async function startConversation(session: Session): Promise<Conversation> {
  const model: Conversation['model'] = { next: null, requests: 0 };
  const standIn = await startScriptedModel(({ offersTools }) => {
    if (!offersTools) return null;
    const { next } = model;
    model.next = null;
    model.requests++;
    return next;
  });
  // The `env` of the user's settings outranks the process's own, and `--settings` outranks that.
  const pins = { ...standIn.env, CLAUDE_CODE_SHELL: session.shell.path, CLAUDE_CODE_ENABLE_TELEMETRY: '' };
  const claude = new ClaudeProcess({ ...session, env: { ...session.env, ...pins } }, [
    ...FLAGS,
    ...session.flags,
    ...['--settings', JSON.stringify({ env: pins })],
  ]);
  return {
    session,
    claude,
    model,
    async close() {
      await claude.stop();
      await standIn.close();
    },
  };
}
