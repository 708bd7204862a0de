import '../components/notices/notices.css';
import { ScrollText, SearchX } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { EFFECT_LABELS, type ImportStatus, NOTICE_EFFECTS, type NoticeSummary } from '../../shared/notice.ts';
import { useApi, useOverview } from '../api/queries.ts';
import {
  DownloadButton,
  EmptyState,
  Loaded,
  PageHeader,
  SearchInput,
  Segmented,
  Select,
} from '../components/kit/index.ts';
import { ImportProgress, ImportReport } from '../components/notices/ImportNotes.tsx';
import { NoticeChart } from '../components/notices/NoticeChart.tsx';
import { NoticeGroups } from '../components/notices/NoticeGroups.tsx';
import { queryOf } from '../components/notices/wording.ts';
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
  const download = (
    <DownloadButton path={`/notices/csv?${query}`} filename="guardwatch-notices.csv">
      Export CSV
    </DownloadButton>
  );
  return (
    <>
      <PageHeader title="Notices" actions={download}>
        What Claude Code wrote down when a hook failed or said no. A hook that fails stops nothing, unless it is set to
        block.
      </PageHeader>
      <div className="stack">
        {status && <ImportProgress status={status} />}
        <div className="row spread">
          <div className="row notice-filters">
            <SearchInput label="Search notices" value={search} onChange={setSearch} />
            <Choices />
          </div>
          <Segmented label="Time range" options={PERIODS} value={length ? range : ''} onChange={setRange} />
        </div>
        <Loaded query={summary}>
          {(data) =>
            data.groupCount === 0 ? (
              <NoNotices filtered={query !== ''} />
            ) : (
              <>
                <NoticeChart summary={data} />
                <NoticeGroups groups={data.groups} filter={filter} />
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

function Choices(): ReactNode {
  const [project] = useUrlParam('project');
  const { projects = [], guards = [], helpers = [] } = useOverview().data ?? {};
  const names = new Map(projects.map(({ folder, name }) => [folder, name]));
  const hooks = [...guards, ...helpers]
    .filter((hook) => !project || hook.project === project)
    .map(
      (hook): Option => [hook.id, project || names.size < 2 ? hook.name : `${names.get(hook.project)}: ${hook.name}`],
    )
    .sort(([, a], [, b]) => a.localeCompare(b));
  return (
    <>
      <Choice
        param="effect"
        label="Outcome"
        all="Every outcome"
        options={NOTICE_EFFECTS.map((it) => [it, EFFECT_LABELS[it]])}
      />
      <Choice param="project" label="Project" all="Every project" options={[...names]} />
      <Choice param="guardId" label="Hook" all="Every hook" options={[['none', 'Not attributed'], ...hooks]} />
    </>
  );
}

type Option = [value: string, label: string];

function Choice(props: { param: string; label: string; all: string; options: Option[] }): ReactNode {
  const [chosen, choose] = useUrlParam(props.param);
  const options = new Map([['', props.all], ...props.options]);
  if (!options.has(chosen)) options.set(chosen, chosen);
  return (
    <Select aria-label={props.label} value={chosen} onChange={(event) => choose(event.target.value)}>
      {[...options].map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </Select>
  );
}

function NoNotices({ filtered }: { filtered: boolean }): ReactNode {
  if (filtered) return <EmptyState icon={SearchX} title="No notice matches these filters" />;
  return (
    <EmptyState icon={ScrollText} title="No hook failure or denial is on record">
      <p>
        That proves nothing: a guard that works and a guard that never loaded are both silent. The Overview tells them
        apart.
      </p>
    </EmptyState>
  );
}
