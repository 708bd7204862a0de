import './Shell.css';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useLocation } from 'wouter';
import { useConnection } from '../../api/connection.ts';
import { useOverview } from '../../api/queries.ts';
import { useSettled } from '../../hooks/use-settled.ts';
import { SetPageName } from '../../hooks/use-title.ts';
import { DemoBar } from '../demo/DemoBar.tsx';
import { Home, Loading } from '../kit/index.ts';
import { DaemonGone } from './DaemonGone.tsx';
import { IncidentBanner } from './IncidentBanner.tsx';
import { PageBoundary } from './PageBoundary.tsx';
import { TopBar } from './TopBar.tsx';
import { useTab } from './use-tab.ts';

/** What surrounds every page: navigation, the alarm, and the grey veil for when the daemon is gone. */
export function Shell({ children }: { children: ReactNode }): ReactNode {
  const overview = useOverview().data;
  const { goneSince } = useConnection();
  const [path] = useLocation();
  const settled = useSettled(path);
  const [pageName, setPageName] = useState('');
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(path);
  const open = overview?.incidents.filter((incident) => incident.open) ?? [];
  const gone = goneSince !== null;
  const alarms = useTab(pageName, open, gone);

  useEffect(() => {
    if (!settled || shownPath.current === path) return;
    shownPath.current = path;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [path, settled]);

  return (
    <Home value={overview?.home ?? ''}>
      {gone && <DaemonGone since={goneSince} demo={overview?.demo ?? false} />}
      <div className="shell" data-gone={gone} inert={gone}>
        <TopBar openIncidents={open.length} gone={gone} onSkip={() => main.current?.focus()} />
        {overview?.demo && <DemoBar />}
        {!settled && <Loading />}
        <main ref={main} className="page" tabIndex={-1} aria-busy={!settled}>
          <SetPageName value={setPageName}>
            <PageBoundary key={path}>{children}</PageBoundary>
          </SetPageName>
        </main>
        {/* The Overview and the Incidents pages show incidents in full. */}
        {path !== '/' && !path.startsWith('/incidents') && <IncidentBanner incidents={alarms} />}
      </div>
    </Home>
  );
}
