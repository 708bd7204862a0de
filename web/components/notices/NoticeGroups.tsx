import './notices.css';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { groupsOf } from '../../../shared/group-by.ts';
import { EFFECT_LABELS, EFFECT_OF, type Notice, type NoticeGroup, type NoticePage } from '../../../shared/notice.ts';
import { MINUTE } from '../../../shared/time.ts';
import { count, duration, shorten } from '../../../shared/wording.ts';
import { type QueryValues, queryOf } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { Badge, Card, Code, Disclosure, Loaded, Pager, Path, RelativeTime, usePage } from '../kit/index.ts';
import { CallTable } from './CallTable.tsx';
import { EFFECT_TONES } from './wording.ts';

const HOOKS_ON_A_PAGE = 15;
const CALLS_A_PAGE = 20;

interface Props {
  groups: NoticeGroup[];
  /** The filter that gave these groups, as values of a query. */
  filter: QueryValues;
}

/** A card for each hook, in the order of its worst cause. */
export function NoticeGroups({ groups, filter }: Props): ReactNode {
  const [hooks, pager] = usePage(groupsOf(groups, hookOf), HOOKS_ON_A_PAGE, 'Hooks');
  return (
    <div className="stack">
      {hooks.map((own) => (
        <Card key={hookOf(own[0])} list>
          <HookHeading notice={own[0].latest} />
          <NoticeCauses groups={own} filter={filter} />
        </Card>
      ))}
      {pager}
    </div>
  );
}

function hookOf({ latest: { guardId, project, event, command } }: NoticeGroup): string {
  return guardId ?? JSON.stringify([project, event, command]);
}

function HookHeading({ notice: { guardId, guardName, command, event, project } }: { notice: Notice }): ReactNode {
  return (
    <div className="row notice-hook">
      <h2>
        {guardId ? (
          <Link href={`/guards/${guardId}`}>{guardName ?? command}</Link>
        ) : command ? (
          <Code>{shorten(command, 200)}</Code>
        ) : (
          'A hook that the transcript does not name'
        )}
      </h2>
      {!guardId && <Badge>Not attributed</Badge>}
      <span className="muted small">
        {event} in {project ? <Path path={project} /> : 'an unknown folder'}
      </span>
    </div>
  );
}

/** Rows for a list card: one for each cause. */
export function NoticeCauses({ groups, filter }: Props): ReactNode {
  return groups.map(({ causeId, count: times, firstAt, latest }) => {
    const effect = EFFECT_OF[latest.kind];
    return (
      <div key={causeId} className="stack notice-cause">
        <div className="row spread">
          <div className="row">
            <Badge tone={EFFECT_TONES[effect]}>{EFFECT_LABELS[effect]}</Badge>
            {latest.cause !== EFFECT_LABELS[effect] && <span>{latest.cause}</span>}
          </div>
          <span className="muted small">
            <strong>{times === 1 ? 'Once' : `${times.toLocaleString()} times`}</strong>,{' '}
            {duration(Date.now() - firstAt) !== duration(Date.now() - latest.at) && Date.now() - firstAt > MINUTE && (
              <>
                first <RelativeTime at={firstAt} />, last{' '}
              </>
            )}
            <RelativeTime at={latest.at} />
          </span>
        </div>
        {latest.detail.trim() && <pre className="notice-output">{excerpt(latest.detail)}</pre>}
        <Disclosure summary={`Show ${count(times, latest.toolUseId ? 'call' : 'notice')}`}>
          <CauseCalls filter={{ ...filter, causeId, guardId: latest.guardId ?? 'none' }} />
        </Disclosure>
      </div>
    );
  });
}

/** A traceback tells most at its end, and other output at its start. */
function excerpt(output: string): string {
  const lines = output.trim().split('\n');
  const kept = lines.length > 7 ? [...lines.slice(0, 5), '…', lines.at(-1)] : lines;
  return kept.map((line) => shorten(line ?? '', 300)).join('\n');
}

function CauseCalls({ filter }: Pick<Props, 'filter'>): ReactNode {
  const [page, setPage] = useState(0);
  const query = queryOf({ ...filter, offset: page * CALLS_A_PAGE, limit: CALLS_A_PAGE });
  return (
    <Loaded query={useApi<NoticePage>('notices', `/notices?${query}`, { keepPrevious: true })}>
      {({ notices, total }) => (
        <>
          <CallTable label={`Calls for cause ${filter.causeId} of hook ${filter.guardId}`} notices={notices} />
          <Pager noun="Calls" page={page} size={CALLS_A_PAGE} total={total} onTurn={setPage} />
        </>
      )}
    </Loaded>
  );
}
