import type { ReactNode } from 'react';
import { PageHeader } from '../components/kit/index.ts';

export function TryPage(): ReactNode {
  return <PageHeader title="Try a call">This page is not built yet.</PageHeader>;
}
