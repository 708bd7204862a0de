import type { Call } from '../../../shared/call.ts';
import type { Guard } from '../../../shared/guard.ts';

interface Form {
  label: string;
  /** The first field is the one that must be filled in. */
  fields: { key: string; label: string; example: string }[];
  /** What a real call also holds, and a hook may count on. */
  rest?: Record<string, unknown>;
}

const FILE = { key: 'file_path', label: 'File', example: '.env' };

export const FORMS = {
  Bash: { label: 'Bash', fields: [{ key: 'command', label: 'Command', example: 'git push --force' }] },
  Write: { label: 'Write', fields: [FILE, { key: 'content', label: 'Content', example: '' }] },
  Edit: {
    label: 'Edit',
    fields: [FILE, { key: 'new_string', label: 'New text', example: '' }],
    rest: { old_string: 'a' },
  },
  Read: { label: 'Read', fields: [FILE] },
  UserPromptSubmit: { label: 'Prompt', fields: [{ key: 'prompt', label: 'Prompt', example: 'Deploy to production' }] },
  other: {
    label: 'Other',
    fields: [
      { key: 'tool', label: 'Tool or event', example: 'WebFetch' },
      { key: 'input', label: 'Input, as JSON', example: '{ "url": "https://example.com" }' },
    ],
  },
} satisfies Record<string, Form>;

export type FormName = keyof typeof FORMS;

/** A call while it is being typed. */
export interface Draft {
  form: FormName;
  values: Record<string, string>;
}

/** An empty draft of the kind of call that reaches a hook. */
export function draftFor({ event, matcher }: Pick<Guard, 'event' | 'matcher'>): Draft {
  const forTools = event === 'PreToolUse' || event === 'PermissionRequest';
  const subjects = forTools ? (matcher?.match(/[\w-]+/g) ?? ['Bash']) : [event];
  const form = subjects.find((subject): subject is FormName => Object.hasOwn(FORMS, subject));
  return form ? { form, values: {} } : { form: 'other', values: { tool: subjects[0] ?? '' } };
}

/** Throws an error that says what to correct. */
export function toCall({ form, values }: Draft): Call {
  const { fields, rest }: Form = FORMS[form];
  const [first] = fields;
  if (first && !values[first.key]?.trim()) throw new Error(`Fill in “${first.label}” first.`);
  if (form === 'other') return { tool: (values.tool ?? '').trim(), input: parseInput(values.input?.trim() || '{}') };
  return { tool: form, input: { ...Object.fromEntries(fields.map(({ key }) => [key, values[key] ?? ''])), ...rest } };
}

function parseInput(text: string): Call['input'] {
  let input: unknown;
  try {
    input = JSON.parse(text);
  } catch (error) {
    throw new Error(`The input is not valid JSON: ${(error as Error).message}`);
  }
  if (typeof input !== 'object' || !input || Array.isArray(input)) throw new Error('The input must be a JSON object.');
  return input as Call['input'];
}
