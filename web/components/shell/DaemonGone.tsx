import type { ReactNode } from 'react';
import { Code, DateTime } from '../kit/index.ts';

export function DaemonGone({ since, demo }: { since: number; demo: boolean }): ReactNode {
  return (
    <div className="daemon-gone" role="alert">
      <p className="page-width">
        <strong>guardwatch is not running, so nothing is being watched.</strong> This page shows how things stood on{' '}
        <DateTime at={since} />.{' '}
        {demo ? (
          <>
            Start a new demo with <Code>guardwatch demo</Code>.
          </>
        ) : (
          <>
            Start it with <Code>guardwatch</Code> and the page comes back by itself.
          </>
        )}
      </p>
    </div>
  );
}
