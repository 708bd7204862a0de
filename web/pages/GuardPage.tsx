import type { ReactNode } from 'react';
import { PageHeader } from '../components/kit/index.ts';

export function GuardPage(_props: { id: string }): ReactNode {
  return <PageHeader title="Guard">This page is not built yet.</PageHeader>;
}
