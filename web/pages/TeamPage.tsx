import type { ReactNode } from 'react';
import { PageHeader } from '../components/kit/index.ts';

export function TeamPage(): ReactNode {
  return <PageHeader title="Team">This page is not built yet.</PageHeader>;
}
