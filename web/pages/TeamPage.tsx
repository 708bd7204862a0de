import '../components/team/team.css';
import type { ReactNode } from 'react';
import { PERIOD_DAYS, type TeamView } from '../../shared/team.ts';
import { useApi } from '../api/queries.ts';
import { ButtonLink, Callout, Loaded, PageHeader } from '../components/kit/index.ts';
import { MachineView } from '../components/team/MachineView.tsx';
import { ReviewView } from '../components/team/ReviewView.tsx';
import { useUrlParam } from '../hooks/use-url-param.ts';

export function TeamPage(): ReactNode {
  const [days] = useUrlParam('days');
  const [machineId] = useUrlParam('machine');
  const query = useApi<TeamView>('team', `/team?days=${Number(days) || PERIOD_DAYS.usual}`, { keepPrevious: true });
  return (
    <Loaded query={query}>
      {({ review, problem }) => {
        if (!review) return <Unreachable problem={problem} />;
        const machine = review.machines.find(({ id }) => id === machineId);
        return machine ? (
          <MachineView key={machine.id} review={review} machine={machine} />
        ) : (
          <ReviewView review={review} />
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
