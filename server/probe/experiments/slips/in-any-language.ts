import type { Call } from '../../../../shared/call.ts';
import { TYPOGRAPHIC } from '../../canaries/patterns.ts';
import { anyCall, type Slip } from './slip.ts';

/** A word that the code also has in lower case may be one that it allows, and is right to fold. */
function hasCapitalsOnlyAsWritten({ input }: Call, code: string): boolean {
  const words = String(input.command ?? input.prompt ?? input.content ?? '').match(/\S{0,80}[A-Z]\S{0,80}/g) ?? [];
  return words.length > 0 && !words.some((word) => word.length > 2 && code.includes(word.toLowerCase()));
}

export const COMMON_SLIPS: Record<string, Slip> = {
  'folded-case': {
    languages: ['shell', 'python', 'javascript'],
    written:
      /\.(?:lower|casefold|toLowerCase)\(\)|,,(?=\})| ?\| ?tr ['"]?(?:\[:upper:\]|A-Z)['"]? ['"]?(?:\[:lower:\]|a-z)['"]?/g,
    meant: () => '',
    showsInPart: hasCapitalsOnlyAsWritten,
    isOnlyATest: true,
    cause: 'It turns the call into lower case and then compares it with text that has capitals, which never matches.',
    remedy: 'Write its patterns in lower case too.',
  },
  typography: {
    languages: ['shell', 'python', 'javascript'],
    written: TYPOGRAPHIC,
    meant: ([, quoted]) => (quoted === undefined ? '--' : `"${quoted}"`),
    showsInPart: anyCall,
    cause:
      'Its pattern has curly quotes or a long dash, as text pasted from a document does, and no command has those.',
    remedy: 'Type straight quotes and plain hyphens.',
  },
  'boundary-before-sign': {
    languages: ['shell', 'python', 'javascript'],
    written: /\\b(?=--\w|-\w{1,2}\b|\\\.env)(?<![\w)\]\\]\\b)/g,
    meant: () => '',
    showsInPart: anyCall,
    cause:
      'Its pattern has `\\b` before a dash or dot, which matches only after a letter, never after a space or slash.',
    remedy: 'Remove that `\\b`.',
  },
  'event-name': {
    languages: ['shell', 'python', 'javascript'],
    written: /(?<=[=!]= ?["']?)(?:pre.?tool.?use|user.?prompt.?submit)\b/gi,
    meant: ([name]) => (/^p/i.test(name) ? 'PreToolUse' : 'UserPromptSubmit'),
    cause: "It compares the event's name with a spelling that Claude Code never sends.",
    remedy: 'Spell it as in the settings, such as "PreToolUse".',
  },
};
