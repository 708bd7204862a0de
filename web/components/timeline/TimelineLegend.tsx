import './TimelineLegend.css';
import type { ReactNode } from 'react';

/** Explains the parts of a band that are not a state's colour. */
export function TimelineLegend({ sample }: { sample: boolean }): ReactNode {
  return (
    <ul className="legend" aria-label="Timeline legend">
      <li>
        <span className="legend-swatch" data-tone="error" /> Letting calls through
      </li>
      <li>
        <span className="legend-swatch" data-kind="gap" /> Not watched
      </li>
      <li>
        <span className="legend-swatch" data-kind="thin" /> {sample ? 'Sample history' : 'Known from transcripts'}
      </li>
      <li>
        <span className="band-marker" /> Edit or move
      </li>
      <li>
        <span className="band-marker" data-kind="notice" /> Notice
      </li>
    </ul>
  );
}
