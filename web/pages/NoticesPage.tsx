import type { ReactNode } from 'react';
import { PageHeader } from '../components/kit/index.ts';

export function NoticesPage(): ReactNode {
  return <PageHeader title="Notices">This page is not built yet.</PageHeader>;
}
