import { randomUUID } from 'node:crypto';
import type { RunResult } from '../../claude/types.ts';
import { asList, asObject, asText, type JsonObject, parseJson } from '../../claude/values.ts';
import type { ClaudeProcess } from './claude-process.ts';

// The `stream-json` protocol of `claude -p`.

export async function* messages(claude: ClaudeProcess, limitMs: number): AsyncGenerator<JsonObject> {
  for await (const line of claude.lines(limitMs)) yield asObject(parseJson(line));
}

export function sendRequest(claude: ClaudeProcess, request: JsonObject): string {
  const id = randomUUID();
  claude.send({ type: 'control_request', request_id: id, request });
  return id;
}

/** The answer to a control request, or null if Claude Code refuses it. */
export async function ask(claude: ClaudeProcess, request: JsonObject, limitMs: number): Promise<unknown> {
  const id = sendRequest(claude, request);
  for await (const message of messages(claude, limitMs)) {
    const { request_id, subtype, response } = asObject(message.response);
    if (request_id === id) return subtype === 'success' ? response : null;
  }
}

export function answer(claude: ClaudeProcess, { request_id }: JsonObject, response: JsonObject): void {
  claude.send({ type: 'control_response', response: { subtype: 'success', request_id, response } });
}

export function sendPrompt(claude: ClaudeProcess, content: string): void {
  claude.send({ type: 'user', message: { role: 'user', content } });
}

/** The result of that tool use, if this message holds it. */
export function toolResultIn({ message }: JsonObject, id: string): { text: string; isError: boolean } | null {
  const result = asList(asObject(message).content)
    .map(asObject)
    .find((block) => block.type === 'tool_result' && block.tool_use_id === id);
  if (!result) return null;
  const parts = asList(result.content).map((block) => asText(asObject(block).text) ?? '');
  const text = (asText(result.content) ?? parts.join('\n')).replace(/^<tool_use_error>|<\/tool_use_error>$/g, '');
  return { text, isError: result.is_error === true };
}

/** The runs of one event's hooks, as their messages come in. */
export class HookRuns {
  readonly #event: string;
  readonly #runs = new Map<unknown, RunResult | null>();

  constructor(event: string) {
    this.#event = event;
  }

  take(message: JsonObject): void {
    if (message.hook_event !== this.#event) return;
    if (message.subtype === 'hook_started') this.#runs.set(message.hook_id, null);
    if (message.subtype !== 'hook_response' || !this.#runs.has(message.hook_id)) return;
    const timedOut = message.outcome === 'cancelled';
    this.#runs.set(message.hook_id, {
      ending: timedOut ? 'timeout' : 'exited',
      exitCode: timedOut ? null : typeof message.exit_code === 'number' ? message.exit_code : 1,
      stdout: asText(message.stdout) ?? '',
      stderr: asText(message.stderr) ?? '',
      pipeHeld: false,
    });
  }

  get results(): (RunResult | null)[] {
    return [...this.#runs.values()];
  }

  get unanswered(): number {
    return this.results.filter((result) => result === null).length;
  }
}
