import { RotateCcw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { UncheckedCalls as Unchecked } from '../../../shared/notice.ts';
import { count, duration } from '../../../shared/wording.ts';
import { queryOf } from '../../api/client.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { useStartOf } from '../../hooks/use-now.ts';
import { Button, ErrorNote, Loaded, Section } from '../kit/index.ts';
import { CallTable } from './CallTable.tsx';

interface Props {
  from: number;
  to?: number;
  guardIds: string[];
  hideIfNone?: boolean;
}

const FIRST_CALLS = 10;
const MOST_CALLS = 1000;

function describe({ total, bypassed, stopped, notReplayed }: Unchecked, opening = 'At least'): string {
  const unasked = bypassed > 0 ? ` (${bypassed} under bypassPermissions, where nobody is asked)` : '';
  const none = notReplayed === 0 ? '; a working guard would have stopped none' : '';
  return `${opening} ${count(total, 'call')} ran unchecked${unasked}${stopped > 0 ? `, and a working guard would have stopped ${stopped}` : none}.`;
}

/** One line for all guards, over the last `length` ms. */
export function UncheckedLine({ length }: { length: number }): ReactNode {
  const from = useStartOf(length);
  const { data } = useApi<Unchecked>('notices', `/notices/unchecked?${queryOf({ from, limit: 0 })}`, {
    keepPrevious: true,
  });
  if (!data?.total) return null;
  return (
    <p className="muted">
      {describe(data, `In the last ${duration(length)}, at least`)}{' '}
      <Link href="/notices?effect=failed-open">See the notices</Link>
    </p>
  );
}

/** The calls that ran while these guards were down. */
export function UncheckedCalls({ from, to, guardIds, hideIfNone }: Props): ReactNode {
  const [limit, setLimit] = useState(FIRST_CALLS);
  const path = `/notices/unchecked?${queryOf({ from, to, limit, guards: guardIds.join() || 'none' })}`;
  const query = useApi<Unchecked>('notices', path, { keepPrevious: true });
  const replay = useAction<{ guardIds: string[] }>('/notices/replay');
  const { data } = query;
  if (hideIfNone && !data?.total) return null;
  const replayButton = (
    <Button icon={RotateCcw} busy={replay.isPending} onClick={() => replay.mutate({ guardIds })}>
      Replay through the guard
    </Button>
  );
  return (
    <Section
      title="Calls that ran unchecked"
      description={data?.total ? describe(data) : null}
      actions={data?.notReplayed ? replayButton : null}
    >
      <ErrorNote error={replay.error} />
      <Loaded query={query}>
        {({ notices, total, notReplayed }) => (
          <>
            {total > 0 && <CallTable label="Calls that ran unchecked" notices={notices} />}
            {total > limit && limit < MOST_CALLS && (
              <Button small onClick={() => setLimit(limit * 10)}>
                Show more
              </Button>
            )}
            <p className="muted small">
              {total === 0 && 'Claude Code recorded none. '}
              That is only a lower bound: a guard that is not loaded, or that hides its own failure, leaves no trace.
              {notReplayed > 0 &&
                ' Once the guard works, it is shown these calls in the sandbox. Nothing runs them again.'}
            </p>
          </>
        )}
      </Loaded>
    </Section>
  );
}
