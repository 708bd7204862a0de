import '../components/team/team.css';
import type { ReactNode } from 'react';
import { PERIOD_DAYS, type TeamView } from '../../shared/team.ts';
import { useApi } from '../api/queries.ts';
import { ButtonLink, Callout, Loaded, PageHeader } from '../components/kit/index.ts';
import { machineAt, teamHref } from '../components/team/links.tsx';
import { MachineView } from '../components/team/MachineView.tsx';
import { ReviewView } from '../components/team/ReviewView.tsx';
import { useUrlParam } from '../hooks/use-url-param.ts';

export function TeamPage({ machineId }: { machineId?: string }): ReactNode {
  const [days] = useUrlParam('days');
  const query = useApi<TeamView>('team', `/team?days=${Number(days) || PERIOD_DAYS.usual}`, { keepPrevious: true });
  return (
    <Loaded query={query}>
      {({ review, problem }) => {
        if (!review) return <Unreachable problem={problem} />;
        if (!machineId) return <ReviewView review={review} />;
        const machine = machineAt(review, machineId);
        if (machine) return <MachineView review={review} machine={machine} />;
        return (
          <PageHeader title="No such machine" back={{ href: teamHref(review), label: 'Team' }}>
            The team folder holds no report from it, and the roster does not name it.
          </PageHeader>
        );
      }}
    </Loaded>
  );
}

function Unreachable({ problem }: { problem: string }): ReactNode {
  return (
    <>
      <PageHeader title="Team" />
      <Callout
        tone="warning"
        title="Nothing is known about the team's guards right now"
        actions={<ButtonLink href="/settings">Choose another folder</ButtonLink>}
      >
        {problem} guardwatch keeps trying, and this page fills in once the folder is back.
      </Callout>
    </>
  );
}
