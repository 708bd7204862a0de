import type * as z from 'zod/mini';
import { shorten } from '../../shared/wording.ts';
import type { JsonPath } from './types.ts';

/** A value that Claude Code rejects. */
export interface Mistake {
  path: JsonPath;
  found: unknown;
  /** What it must be: "a number above 0". */
  expected: string;
  /** For a mistake that is not about a value's type. */
  wording?: { cause: string; remedy: string };
}

const TYPE_NAMES: Record<string, string> = {
  string: 'text in quotes',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
  record: 'an object',
};

/** `at` is the path of `value` in its file. */
export function firstMistake(schema: z.ZodMiniType, value: unknown, at: JsonPath = []): Mistake | null {
  const issue = schema.safeParse(value).error?.issues[0];
  if (!issue) return null;
  const path = issue.path as JsonPath;
  const found = path.reduce<unknown>((parent, key) => (parent as Record<string, unknown> | undefined)?.[key], value);
  return { path: [...at, ...path], found, expected: expectation(issue) };
}

/** `hooks.PreToolUse[0].matcher` */
export function describePath(path: JsonPath): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index ? `.${key}` : key)).join('');
}

export function describeMistake({ path, found, expected, wording }: Mistake): string {
  if (wording) return wording.cause;
  return `${describePath(path) || 'The content'} ${describeValue(found)}, but must be ${expected}.`;
}

function describeValue(value: unknown): string {
  if (value === undefined) return 'is missing';
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'is a list' : 'is an object';
  return `is ${shorten(JSON.stringify(value), 40)}`;
}

function expectation(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return TYPE_NAMES[issue.expected] ?? issue.expected;
    case 'invalid_value':
      return oneOf(issue.values);
    case 'too_small':
      if (issue.origin !== 'number') return 'filled in';
      return issue.inclusive ? `${issue.minimum} or more` : `a number above ${issue.minimum}`;
    case 'too_big':
      return `${issue.maximum} at most`;
    case 'invalid_format':
      return issue.format === 'url' ? 'a full URL' : 'written in the documented form';
    case 'invalid_union': {
      const choices = new Set(
        issue.errors.flatMap(([first]) => (first && !first.path.length ? expectation(first) : [])),
      );
      if ('options' in issue && issue.options) return oneOf(issue.options);
      return choices.size === issue.errors.length && choices.size
        ? [...choices].join(' or ')
        : 'in one of the documented forms';
    }
    case 'custom':
      return issue.message;
    default:
      return 'in the documented form';
  }
}

export function oneOf(values: readonly unknown[]): string {
  const quoted = values.map((value) => JSON.stringify(value));
  return quoted.length > 2 ? `one of ${quoted.join(', ')}` : quoted.join(' or ');
}
