import './VerdictHeader.css';
import type { ReactNode } from 'react';
import { Mark, type Tone } from '../kit/index.ts';

export interface Verdict {
  tone: Tone;
  sentence: string;
  /** The next worst news, in a short sentence or two. */
  details: string[];
}

export function VerdictHeader({ verdict, children }: { verdict: Verdict; children?: ReactNode }): ReactNode {
  return (
    <header className="verdict" data-tone={verdict.tone}>
      <span className="verdict-mark">
        <Mark tone={verdict.tone} size={24} />
      </span>
      <div className="verdict-text">
        <h1 aria-live="polite">{verdict.sentence}</h1>
        {verdict.details.length > 0 && <p className="muted">{verdict.details.join(' ')}</p>}
        {children}
      </div>
    </header>
  );
}
