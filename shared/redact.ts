const SECRETS: [RegExp, string][] = [
  [/\b(Bearer|Basic)\s+[\w.~+/=-]{8,}/g, '$1 [redacted]'],
  [/(:\/\/[^\s/:@]+:)[^\s/@]+@/g, '$1[redacted]@'],
  [/((?:password|passwd|secret|token|api[_-]?key)\w{0,30}=)[^\s"']+/gi, '$1[redacted]'],
  [/\b(?:sk-[\w-]{16,}|gh[pousr]_\w{20,}|AKIA[0-9A-Z]{16})/g, '[redacted]'],
];

/** Replaces what looks like a secret. Run on all hook output and transcript text before it is stored. */
export function redact(text: string): string {
  return SECRETS.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), text);
}
