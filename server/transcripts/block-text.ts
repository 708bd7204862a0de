import type { NoticeKind } from '../../shared/notice.ts';

export interface Block {
  kind: NoticeKind;
  command: string | null;
  detail: string;
}

const ON_FAILURE = /^\[(.*?)\]: (failed|timed out); blocking because onFailure is "block"\n?/s;
const SEPARATOR = ']: ';
const NO_STDERR = 'No stderr output';

/** What tells `[./guard.sh]: no` from a JSON reason such as `[security policy]: no`. */
const COMMAND_LIKE = /[/$"'`|;&>=\\]|\.\w| -|^exit \d/;

/** Reads what a blocking hook left: `[<command>]: <stderr>`, the `onFailure` wording, or a bare JSON reason. */
export function parseBlock(text: string): Block {
  const failure = ON_FAILURE.exec(text);
  if (failure) {
    const kind = failure[2] === 'failed' ? 'failed-blocked' : 'timeout-blocked';
    return { kind, command: failure[1] ?? null, detail: text.slice(failure[0].length) };
  }
  const end = commandEnd(text);
  const command = text.slice(1, end);
  const detail = text.slice(end + SEPARATOR.length);
  const fromExitCode = end > 0 && (COMMAND_LIKE.test(command) || detail.endsWith('\n') || detail === NO_STDERR);
  return fromExitCode ? { kind: 'denied', command, detail } : { kind: 'denied', command: null, detail: text };
}

/** The text that `parseBlock` split, for splitting again once the real commands are known. */
export function joinBlock(command: string | null, detail: string): string {
  return command === null ? detail : `[${command}${SEPARATOR}${detail}`;
}

/** A command may hold `]: ` itself, so prefer the bracket that closes the opening one. */
function commandEnd(text: string): number {
  if (!text.startsWith('[')) return -1;
  for (let index = 0, depth = 0; index < text.length; index++) {
    if (text[index] === '[') depth++;
    else if (text[index] === ']' && --depth <= 0) {
      if (text.startsWith(SEPARATOR, index)) return index;
      // `[BLOCKED] reason` has no command, whatever follows.
      if (!COMMAND_LIKE.test(text.slice(0, index))) return -1;
    }
  }
  return text.indexOf(SEPARATOR);
}
