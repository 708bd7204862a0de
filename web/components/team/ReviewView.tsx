import type { ReactNode } from 'react';
import { EXPORT_FORMATS, type Review } from '../../../shared/team.ts';
import { FIGURES_NOTE, remarkLists } from '../../../shared/team-wording.ts';
import { count } from '../../../shared/wording.ts';
import { useTitle } from '../../hooks/use-title.ts';
import { ButtonLink, Callout, Card, Code, DownloadButton, Path, Section, usePage } from '../kit/index.ts';
import { VerdictHeader } from '../overview/VerdictHeader.tsx';
import { MachineTable, Periods } from './Figures.tsx';
import { GuardGrid } from './GuardGrid.tsx';
import { RemarkList } from './RemarkList.tsx';
import { SignOffButton, SinceSignOff } from './SignOff.tsx';

const FILES_ON_A_PAGE = 8;
const MOST_ROWS_BEFORE_LISTS = 10;

export function ReviewView({ review }: { review: Review }): ReactNode {
  useTitle('Team');
  const hasMachines = review.machines.length > 0;
  const grid = review.rows.length > 0 && <GuardGrid review={review} />;
  // A long grid would push what the verdict speaks of far down the page.
  const gridFirst = review.rows.length <= MOST_ROWS_BEFORE_LISTS;
  return (
    <>
      <Heading review={review} />
      {(review.folder === null || !hasMachines) && <Invitation alone={review.folder === null} />}
      <SinceSignOff review={review} />
      {gridFirst && grid}
      <div className="team-lists">
        {remarkLists(review).map(({ title, remarks, empty }) => (
          <Section key={title} title={title}>
            <RemarkList review={review} remarks={remarks} empty={empty} />
          </Section>
        ))}
      </div>
      {!gridFirst && grid}
      {hasMachines && <Periods days={review.days} of={review} note={FIGURES_NOTE} />}
      {hasMachines && <MachineTable review={review} />}
      {review.skipped.length > 0 && <SkippedFiles review={review} />}
      <p className="muted small">{review.caveat}</p>
    </>
  );
}

function Heading({ review }: { review: Review }): ReactNode {
  const { verdict, folder, machines, days } = review;
  const day = new Date(review.at).toISOString().slice(0, 10);
  return (
    <div className="stack">
      <VerdictHeader verdict={verdict} />
      <div className="row spread">
        <p className="muted small wrap-anywhere">
          {folder === null ? (
            'This machine alone'
          ) : (
            <>
              {count(machines.length, 'machine')} in <Path path={folder} />
            </>
          )}
        </p>
        <div className="row">
          {EXPORT_FORMATS.map((format) => (
            <DownloadButton
              key={format}
              path={`/team/export?format=${format}&days=${days}`}
              filename={`guardwatch-review-${day}.${format}`}
            >
              {format.toUpperCase()}
            </DownloadButton>
          ))}
          <SignOffButton review={review} />
        </div>
      </div>
    </div>
  );
}

function Invitation({ alone }: { alone: boolean }): ReactNode {
  return (
    <Callout
      title="See the whole team's guards here, with no server to run"
      actions={alone && <ButtonLink href="/settings">Set up sharing</ButtonLink>}
    >
      Run <Code>guardwatch share FOLDER</Code> on each machine, with a folder that all of them sync: a shared drive or a
      git checkout.
    </Callout>
  );
}

function SkippedFiles({ review }: { review: Review }): ReactNode {
  const [files, pager] = usePage(review.skipped, FILES_ON_A_PAGE, 'Files');
  return (
    <Section title="Skipped files" actions={pager}>
      <Card list>
        {files.map(({ file, reason }) => (
          <p key={file} className="wrap-anywhere">
            <Code>{file}</Code> <span className="muted">{reason}</span>
          </p>
        ))}
      </Card>
    </Section>
  );
}
