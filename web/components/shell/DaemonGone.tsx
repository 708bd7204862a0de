import type { ReactNode } from 'react';
import { Code, DateTime } from '../kit/index.ts';

/** While this shows, all else is inert, so it is the main content. */
export function DaemonGone({ since, demo }: { since: number; demo: boolean }): ReactNode {
  return (
    <main className="daemon-gone">
      <div className="page-width" role="alert">
        <h1>guardwatch is not running, so nothing is being watched.</h1> This page shows how things stood on{' '}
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
      </div>
    </main>
  );
}
