import type { ReactNode } from 'react';
import { AlertSettings } from '../components/alerts/AlertSettings.tsx';
import { DrillSettings } from '../components/drill/DrillSettings.tsx';
import { PageHeader } from '../components/kit/index.ts';
import { NoticeSettings } from '../components/notices/NoticeSettings.tsx';
import { TeamSettings } from '../components/team/TeamSettings.tsx';

export function SettingsPage(): ReactNode {
  return (
    <>
      <PageHeader title="Settings" />
      <AlertSettings />
      <NoticeSettings />
      <DrillSettings />
      <TeamSettings />
    </>
  );
}
