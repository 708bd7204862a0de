import './SettingsPage.css';
import type { ReactNode } from 'react';
import { useOverview } from '../api/queries.ts';
import { AlertSettings } from '../components/alerts/AlertSettings.tsx';
import { DrillSettings } from '../components/drill/DrillSettings.tsx';
import { Loaded, PageHeader } from '../components/kit/index.ts';
import { NoticeSettings } from '../components/notices/NoticeSettings.tsx';
import { BrowserSettings } from '../components/settings/BrowserSettings.tsx';
import { SandboxSettings, VersionSettings } from '../components/settings/MachineSettings.tsx';
import { ProjectSettings } from '../components/settings/ProjectSettings.tsx';
import { TeamSettings } from '../components/team/TeamSettings.tsx';

export function SettingsPage(): ReactNode {
  return (
    <>
      <PageHeader title="Settings" />
      <Loaded query={useOverview()}>
        {(overview) => (
          <div className="settings">
            <ProjectSettings overview={overview} />
            <AlertSettings />
            <SandboxSettings sandbox={overview.sandbox} />
            <VersionSettings projects={overview.projects} />
            <DrillSettings />
            <NoticeSettings />
            <TeamSettings />
            <BrowserSettings />
          </div>
        )}
      </Loaded>
    </>
  );
}
