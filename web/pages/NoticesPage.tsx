import '../components/notices/notices.css';
import { ScrollText, SearchX } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { Link } from 'wouter';
import type { ImportStatus, NoticeSummary } from '../../shared/notice.ts';
import { queryOf } from '../api/client.ts';
import { useApi } from '../api/queries.ts';
import {
  ButtonLink,
  DownloadButton,
  EmptyState,
  Loaded,
  PageHeader,
  SearchInput,
  Segmented,
} from '../components/kit/index.ts';
import { ImportProgress, ImportReport } from '../components/notices/ImportNotes.tsx';
import { NoticeChart } from '../components/notices/NoticeChart.tsx';
import { NoticeChoices } from '../components/notices/NoticeChoices.tsx';
import { NoticeGroups } from '../components/notices/NoticeGroups.tsx';
import { RANGES } from '../components/timeline/ranges.ts';
import { useUrlParam } from '../hooks/use-url-param.ts';

const PERIODS = [...RANGES, { value: '', label: 'All' }];

export function NoticesPage(): ReactNode {
  const [range, setRange] = useUrlParam('range');
  const [search, setSearch] = useUrlParam('search');
  const [effect] = useUrlParam('effect');
  const [guardId] = useUrlParam('guardId');
  const [project] = useUrlParam('project');
  const length = RANGES.find(({ value }) => value === range)?.length;
  const from = useMemo(() => length && Date.now() - length, [length]);
  const filter = { from, search, effect, guardId, projects: project };
  const query = queryOf(filter);
  const summary = useApi<NoticeSummary>('notices', `/notices/summary?${query}`, { keepPrevious: true });
  const { data: status } = useApi<ImportStatus>('notices', '/notices/import');
  const hasNone = query === '' && !summary.isPlaceholderData && summary.data?.groupCount === 0;
  const download = (
    <DownloadButton path={`/notices/csv?${query}`} filename="guardwatch-notices.csv">
      Export CSV
    </DownloadButton>
  );
  return (
    <>
      <PageHeader title="Notices" actions={!hasNone && download}>
        What Claude Code wrote down when a hook failed or said no. A hook that fails stops nothing, unless it is set to
        block.
      </PageHeader>
      <div className="stack">
        {status && <ImportProgress status={status} />}
        {!hasNone && (
          <div className="row spread">
            <div className="row notice-filters">
              <SearchInput label="Search notices" value={search} onChange={setSearch} />
              <NoticeChoices />
            </div>
            <Segmented label="Time range" options={PERIODS} value={length ? range : ''} onChange={setRange} />
          </div>
        )}
        <Loaded query={summary}>
          {(data) =>
            data.groupCount === 0 ? (
              <NoNotices filtered={query !== ''} />
            ) : (
              <>
                <NoticeChart summary={data} />
                <NoticeGroups key={query} groups={data.groups} filter={filter} />
                {data.groupCount > data.groups.length && (
                  <p className="muted">
                    These are {data.groups.length} of {data.groupCount} causes. Narrow the filters, or export them all.
                  </p>
                )}
              </>
            )
          }
        </Loaded>
        {status && <ImportReport status={status} />}
      </div>
    </>
  );
}

function NoNotices({ filtered }: { filtered: boolean }): ReactNode {
  if (filtered) {
    return (
      <EmptyState icon={SearchX} title="No notice matches these filters">
        <ButtonLink href="/notices">Show all notices</ButtonLink>
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={ScrollText} title="No hook failure or denial is on record">
      <p>
        That proves nothing: a guard that works and a guard that never loaded are both silent. The{' '}
        <Link href="/">Overview</Link> tells them apart.
      </p>
    </EmptyState>
  );
}
