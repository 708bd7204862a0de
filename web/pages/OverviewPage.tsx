import type { ReactNode } from 'react';
import { PageHeader } from '../components/kit/index.ts';

export function OverviewPage(): ReactNode {
  return <PageHeader title="Overview">This page is not built yet.</PageHeader>;
}
