import type { Call } from '../../shared/call.ts';
import { redact } from '../../shared/redact.ts';
import { shorten } from '../../shared/wording.ts';

const KEPT = 4000;
const REMEMBERED = 200;

/** The keys that say what a call does. File contents and prompts for agents are never stored. */
const NAMING_KEYS = ['command', 'file_path', 'notebook_path', 'url', 'path'];

/** A broken hook says the same thing thousands of times. */
const remembered = new Map<string, string>();

/** Transcript text as it may be stored: redacted first, so that shortening cannot hide a secret's shape. */
export function storedText(text: string): string {
  if (text.length > KEPT) return shorten(redact(text.slice(0, 4 * KEPT)), KEPT);
  if (remembered.size > REMEMBERED) remembered.clear();
  const stored = remembered.get(text) ?? redact(text);
  remembered.set(text, stored);
  return stored;
}

export function storedCall({ tool, input }: Call): Call {
  const kept: Record<string, string> = {};
  for (const key of NAMING_KEYS) if (typeof input[key] === 'string') kept[key] = storedText(input[key]);
  return { tool, input: kept };
}
