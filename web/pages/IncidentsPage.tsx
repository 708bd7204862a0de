import { BellOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { Incident } from '../../shared/incident.ts';
import { useApi } from '../api/queries.ts';
import { IncidentList } from '../components/incidents/IncidentList.tsx';
import { Button, Card, EmptyState, Loaded, PageHeader, Section } from '../components/kit/index.ts';

const PAGE = 50;

export function IncidentsPage(): ReactNode {
  const [limit, setLimit] = useState(PAGE);
  const query = useApi<{ incidents: Incident[] }>('incidents', `/incidents?ended=${limit}`, { keepPrevious: true });
  return (
    <>
      <PageHeader title="Incidents">
        Each is one cause and the guards that it affects. Set up alerts in <Link href="/settings">Settings</Link>.
      </PageHeader>
      <Loaded query={query}>
        {({ incidents }) => {
          const open = incidents.filter((incident) => incident.open);
          const ended = incidents.filter((incident) => !incident.open);
          return (
            <>
              <Section title="Open">
                {open.length > 0 ? (
                  <IncidentList incidents={open} />
                ) : (
                  <Card>
                    <EmptyState icon={BellOff} title="No open incidents">
                      One opens when a hooks folder moves, settings stop loading, or a guard breaks or is removed.
                    </EmptyState>
                  </Card>
                )}
              </Section>
              {ended.length > 0 && (
                <Section title="Ended">
                  <IncidentList incidents={ended} />
                  {ended.length >= limit && (
                    <div>
                      <Button onClick={() => setLimit(limit + PAGE)}>Show earlier ones</Button>
                    </div>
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
