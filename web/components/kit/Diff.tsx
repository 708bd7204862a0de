import './Diff.css';
import { structuredPatch } from 'diff';
import { type ReactNode, useMemo } from 'react';

const TONES: Record<string, string> = { '+': 'good', '-': 'error' };
/** Comparing two long, unrelated texts takes quadratic time. */
const MOST_EDITS = 2000;

/** The lines that differ between two texts, with a little context. */
export function Diff({ before, after, title }: { before: string; after: string; title?: ReactNode }): ReactNode {
  const patch = useMemo(
    () => structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: MOST_EDITS }),
    [before, after],
  );
  return (
    <figure className="diff">
      {title && <figcaption>{title}</figcaption>}
      {!patch && <p>Too many lines changed to show them here.</p>}
      {patch?.hunks.length === 0 && <p>The text is the same.</p>}
      {patch?.hunks.map((hunk) => (
        <pre key={hunk.oldStart}>
          {hunk.lines
            .filter((line) => !line.startsWith('\\'))
            .map((line, index) => (
              <span key={index} data-tone={TONES[line.charAt(0)]}>
                {`${line.charAt(0)} ${line.slice(1).replace(/\r$/, '␍')}`}
              </span>
            ))}
        </pre>
      ))}
    </figure>
  );
}
