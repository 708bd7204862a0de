/**
 * A tool call as a hook receives it. For an event with no tool, `tool` is the event's name and `input` holds the
 * event's own payload keys: `{ tool: 'UserPromptSubmit', input: { prompt: 'hello' } }`.
 */
export interface Call {
  tool: string;
  input: Record<string, unknown>;
}

/** What one hook's answer does to a call. `allow` is an explicit approval; `none` is no objection. */
export type Decision = 'deny' | 'defer' | 'ask' | 'allow' | 'none';

/** What all the hooks together do to a call. */
export type Outcome = 'runs' | 'asks' | 'stopped' | 'unknown';

export function bash(command: string): Call {
  return { tool: 'Bash', input: { command } };
}

/** One line that a person recognises the call by. */
export function describeCall({ tool, input }: Call): string {
  if (tool === 'Bash' && typeof input.command === 'string') return input.command;
  const subject = input.file_path ?? input.notebook_path ?? input.url ?? input.prompt ?? input.command;
  if (typeof subject !== 'string') return `${tool} ${JSON.stringify(input)}`;
  const text = input.content ?? input.new_string ?? input.new_source;
  return `${tool} ${subject}${typeof text === 'string' ? ` with ${JSON.stringify(text.trim())}` : ''}`;
}
