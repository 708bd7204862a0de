import { BellOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { Incident } from '../../shared/incident.ts';
import { useApi } from '../api/queries.ts';
import { IncidentList } from '../components/incidents/IncidentList.tsx';
import { Button, EmptyState, Loaded, PageHeader, Section, usePage } from '../components/kit/index.ts';

const OPEN_ON_A_PAGE = 25;
const ENDED_AT_A_TIME = 50;

export function IncidentsPage(): ReactNode {
  const [limit, setLimit] = useState(ENDED_AT_A_TIME);
  const query = useApi<{ incidents: Incident[] }>('incidents', `/incidents?ended=${limit}`, { keepPrevious: true });
  return (
    <>
      <PageHeader title="Incidents">
        Times when guards stopped doing their job, one for each cause. To hear of them at once, set up alerts in{' '}
        <Link href="/settings">Settings</Link>.
      </PageHeader>
      <Loaded query={query}>
        {({ incidents }) => {
          const ended = incidents.filter((incident) => !incident.open);
          return (
            <>
              <Open incidents={incidents.filter((incident) => incident.open)} />
              {ended.length > 0 && (
                <Section title="Ended">
                  <IncidentList incidents={ended} />
                  {ended.length >= limit && (
                    <Button onClick={() => setLimit(limit + ENDED_AT_A_TIME)}>Show earlier ones</Button>
                  )}
                </Section>
              )}
            </>
          );
        }}
      </Loaded>
    </>
  );
}

function Open({ incidents }: { incidents: Incident[] }): ReactNode {
  const [shown, pager] = usePage(incidents, OPEN_ON_A_PAGE, 'Incidents');
  return (
    <Section title="Open" actions={pager}>
      {shown.length > 0 ? (
        <IncidentList incidents={shown} />
      ) : (
        <EmptyState icon={BellOff} title="No open incidents">
          One opens when a hooks folder moves, settings stop loading, or a guard breaks or is removed.
        </EmptyState>
      )}
    </Section>
  );
}
