import type { ReactNode } from 'react';
import { Route, Switch } from 'wouter';
import { useConnection } from './api/connection.ts';
import { Shell } from './components/shell/Shell.tsx';
import { GuardPage } from './pages/GuardPage.tsx';
import { IncidentPage } from './pages/IncidentPage.tsx';
import { IncidentsPage } from './pages/IncidentsPage.tsx';
import { NotFoundPage } from './pages/NotFoundPage.tsx';
import { NoticesPage } from './pages/NoticesPage.tsx';
import { OverviewPage } from './pages/OverviewPage.tsx';
import { SettingsPage } from './pages/SettingsPage.tsx';
import { TeamPage } from './pages/TeamPage.tsx';
import { TryPage } from './pages/TryPage.tsx';
import { UnpairedPage } from './pages/UnpairedPage.tsx';

export function App(): ReactNode {
  if (!useConnection().token) return <UnpairedPage />;
  return (
    <Shell>
      <Switch>
        <Route path="/" component={OverviewPage} />
        <Route path="/guards/:id">{({ id }) => <GuardPage key={id} id={id} />}</Route>
        <Route path="/incidents" component={IncidentsPage} />
        <Route path="/incidents/:id">{({ id }) => <IncidentPage key={id} id={id} />}</Route>
        <Route path="/notices" component={NoticesPage} />
        <Route path="/try" component={TryPage} />
        <Route path="/team/:machineId?">{({ machineId }) => <TeamPage machineId={machineId} />}</Route>
        <Route path="/settings" component={SettingsPage} />
        <Route component={NotFoundPage} />
      </Switch>
    </Shell>
  );
}
