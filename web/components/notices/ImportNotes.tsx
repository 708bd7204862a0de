import './notices.css';
import type { ReactNode } from 'react';
import { describeProblems, type ImportStatus, READ_PROBLEM_NAMES } from '../../../shared/notice.ts';
import { count } from '../../../shared/wording.ts';
import { Callout, Disclosure, Path } from '../kit/index.ts';

export function ImportProgress({ status: { progress } }: { status: ImportStatus }): ReactNode {
  if (!progress?.total) return null;
  return (
    <Callout title="Reading earlier transcripts">
      {progress.done.toLocaleString()} of {progress.total.toLocaleString()} so far. Live sessions are already followed.
      <progress className="notice-progress" aria-label="Transcripts read" value={progress.done} max={progress.total} />
    </Callout>
  );
}

/** What was read, and everything that may have cost notices. */
export function ImportReport({ status }: { status: ImportStatus }): ReactNode {
  const { files, folder, troubled } = status;
  return (
    <div className="stack">
      <p className="muted small">
        Read {count(files, 'transcript')} in <Path path={folder} />. {describeProblems(status).join(' ')}
      </p>
      {troubled.length > 0 && (
        <Disclosure summary="Show the files">
          <ul className="notice-files small">
            {troubled.map(({ path, error, problems }) => (
              <li key={path}>
                <Path path={path} within={folder} />: {problems.map((name) => READ_PROBLEM_NAMES[name]).join(', ')}
                {error && ` (${error})`}
              </li>
            ))}
          </ul>
        </Disclosure>
      )}
    </div>
  );
}
