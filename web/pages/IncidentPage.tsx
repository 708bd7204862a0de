import type { ReactNode } from 'react';
import { PageHeader } from '../components/kit/index.ts';

export function IncidentPage(_props: { id: string }): ReactNode {
  return <PageHeader title="Incident">This page is not built yet.</PageHeader>;
}
