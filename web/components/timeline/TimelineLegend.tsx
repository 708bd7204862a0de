import './TimelineLegend.css';
import type { ReactNode } from 'react';
import type { State } from '../../../shared/states.ts';

const COLOURS: [State, string][] = [
  ['unguarded', 'Letting calls through'],
  ['locked-out', 'Refusing all calls'],
  ['unproven', 'Not proven'],
  ['at-risk', 'Working until it breaks'],
  ['protected', 'Working, and safe if it breaks'],
];

interface Props {
  /** The thin bars are the demo's. */
  sample?: boolean;
  /** For bands that hold only what was observed, and no markers. */
  statesOnly?: boolean;
}

export function TimelineLegend({ sample, statesOnly }: Props): ReactNode {
  return (
    <ul className="legend" aria-label="Timeline legend">
      {COLOURS.map(([state, meaning]) => (
        <li key={state}>
          <span className="legend-swatch band-span" data-tone={state} /> {meaning}
        </li>
      ))}
      <li>
        <span className="legend-swatch" data-kind="gap" /> Not watched
      </li>
      {!statesOnly && (
        <>
          {' '}
          <li>
            <span className="legend-swatch" data-kind="thin" /> {sample ? 'Sample history' : 'Known from transcripts'}
          </li>
          <li>
            <span className="band-marker" /> Edit or move
          </li>
          <li>
            <span className="band-marker" data-kind="notice" /> Notice
          </li>
        </>
      )}{' '}
    </ul>
  );
}
