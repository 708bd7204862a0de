import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export interface ToolUse {
  id: string;
  name: string;
  input: Record<string, unknown>;
}

/** The parts of a Messages API request that a script goes by. */
export interface ModelRequest {
  /** False for side requests, such as a `prompt` hook's question or a session title. */
  offersTools: boolean;
  messages: { role: string; content: unknown }[];
}

/** Decides each reply: one tool call, or null for a line of text, which ends the turn. */
export type Script = (request: ModelRequest) => ToolUse | null;

export interface ScriptedModel {
  /** What to add to Claude Code's environment so that it talks to this model and to nothing else. */
  env: Record<string, string>;
  close(): Promise<void>;
}

const TEXT_REPLY = 'Done.';

/** A stand-in for the Messages API on a free loopback port. It spends no tokens and follows the script. */
export async function startScriptedModel(script: Script): Promise<ScriptedModel> {
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST' || request.url?.split('?')[0] !== '/v1/messages') {
      response.writeHead(404).end();
      return;
    }
    try {
      const body = (await json(request)) as MessagesBody;
      reply(response, body, script({ offersTools: Boolean(body.tools?.length), messages: body.messages }));
    } catch {
      response.writeHead(400).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    env: {
      ANTHROPIC_BASE_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      ANTHROPIC_API_KEY: 'guardwatch-stand-in',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
    },
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** Makes this call in reply to the first request that offers tools, and answers with text from then on. */
export function callOnce(call: Omit<ToolUse, 'id'>): Script {
  let made = false;
  return ({ offersTools }) => {
    if (made || !offersTools) return null;
    made = true;
    return { id: 'toolu_scripted', ...call };
  };
}

interface MessagesBody {
  model: string;
  stream?: boolean;
  tools?: unknown[];
  messages: ModelRequest['messages'];
}

let replies = 0;

function reply(response: ServerResponse, body: MessagesBody, toolUse: ToolUse | null): void {
  const usage = { input_tokens: 1, output_tokens: 1 };
  // Claude Code merges replies that share an id into one turn.
  const message = { id: `msg_scripted_${++replies}`, type: 'message', role: 'assistant', model: body.model, usage };
  const stop = { stop_reason: toolUse ? 'tool_use' : 'end_turn', stop_sequence: null };
  const block = toolUse ? { type: 'tool_use', ...toolUse } : { type: 'text', text: TEXT_REPLY };
  if (!body.stream) {
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ ...message, ...stop, content: [block] }));
    return;
  }
  const delta = toolUse
    ? { type: 'input_json_delta', partial_json: JSON.stringify(toolUse.input) }
    : { type: 'text_delta', text: TEXT_REPLY };
  const events = [
    { type: 'message_start', message: { ...message, content: [], stop_reason: null, stop_sequence: null } },
    { type: 'content_block_start', index: 0, content_block: { ...block, ...(toolUse ? { input: {} } : { text: '' }) } },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: stop, usage },
    { type: 'message_stop' },
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
}
