import type { ReactNode } from 'react';
import { PageHeader } from '../components/kit/index.ts';

export function IncidentsPage(): ReactNode {
  return <PageHeader title="Incidents">This page is not built yet.</PageHeader>;
}
