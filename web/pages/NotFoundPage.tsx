import type { ReactNode } from 'react';
import { PageHeader } from '../components/kit/index.ts';

export function NotFoundPage(): ReactNode {
  return (
    <PageHeader title="Page not found" back={{ href: '/', label: 'Overview' }}>
      There is nothing at this address. The Overview lists every guard.
    </PageHeader>
  );
}
