import type { ReactNode } from 'react';
import type { GuardDetail } from '../../../shared/guard.ts';
import type { NoticeSummary } from '../../../shared/notice.ts';
import { queryOf } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { ButtonLink, Card, Section } from '../kit/index.ts';
import { NoticeCauses } from './NoticeGroups.tsx';
import { UncheckedCalls } from './UncheckedCalls.tsx';

/** What Claude Code itself recorded of a hook. Nothing if it recorded nothing, which is what a healthy one gives. */
export function GuardNotices({ guard }: { guard: GuardDetail }): ReactNode {
  const filter = { guardId: guard.id };
  const { data } = useApi<NoticeSummary>('notices', `/notices/summary?${queryOf(filter)}`);
  if (!data?.groupCount) return null;
  return (
    <>
      <Section
        title="In real sessions"
        description="What Claude Code wrote down when this hook failed or said no."
        actions={<ButtonLink href={`/notices?${queryOf(filter)}`}>Open in Notices</ButtonLink>}
      >
        <Card list>
          <NoticeCauses groups={data.groups} filter={filter} />
        </Card>
      </Section>
      {guard.role === 'guard' && <UncheckedCalls from={0} guardIds={[guard.id]} hideIfNone />}
    </>
  );
}
