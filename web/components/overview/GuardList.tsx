import './GuardList.css';
import { SearchX } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo } from 'react';
import { STATE_LABELS, STATE_MEANINGS, STATES } from '../../../shared/states.ts';
import { useUrlParam } from '../../hooks/use-url-param.ts';
import { Button, EmptyState, Mark, SearchInput } from '../kit/index.ts';
import { RangePicker } from '../timeline/RangePicker.tsx';
import type { Range } from '../timeline/ranges.ts';
import { TimelineLegend } from '../timeline/TimelineLegend.tsx';
import { GuardTable, STEP } from './GuardTable.tsx';
import { filterRows, groupRows, type Row } from './rows.ts';

/** The guards, with the search, the state filter and the range, all three kept in the address. */
export function GuardList({ rows, range, demo }: { rows: Row[]; range: Range; demo: boolean }): ReactNode {
  const [typed, setSearch] = useUrlParam('q');
  const [stateName, setState] = useUrlParam('state');
  const search = useDeferredValue(typed);
  const state = STATES.find((each) => each === stateName) ?? null;
  const found = useMemo(() => filterRows(rows, search), [rows, search]);
  const groups = useMemo(() => groupRows(found.filter(({ worst }) => !state || worst.state === state)), [found, state]);

  // Below a list that keeps growing as it is scrolled, nobody would reach it.
  const legendFirst = rows.length > STEP;
  const legend = <TimelineLegend sample={demo} />;

  function clearFilters(): void {
    setSearch('');
    setState('');
  }

  return (
    <section className="stack" aria-label="Guards">
      <div className="row spread">
        <SearchInput label="Search guards and projects" value={typed} onChange={setSearch} />
        <RangePicker range={range} />
      </div>
      <fieldset className="state-filter row" aria-label="Show only guards that are">
        {STATES.map((each) => {
          const amount = found.filter(({ worst }) => worst.state === each).length;
          if (amount === 0 && each !== state) return null;
          return (
            <button
              key={each}
              type="button"
              data-tone={each}
              title={STATE_MEANINGS[each]}
              aria-pressed={each === state}
              onClick={() => setState(each === state ? '' : each)}
            >
              <Mark tone={each} size={14} />
              {STATE_LABELS[each]} <span className="muted">{amount}</span>
            </button>
          );
        })}
      </fieldset>
      {state && (
        <p className="muted small">
          <strong>{STATE_LABELS[state]}.</strong> {STATE_MEANINGS[state]}
        </p>
      )}
      {groups.length > 0 ? (
        <>
          {legendFirst && legend}
          <GuardTable key={`${search} ${state}`} groups={groups} range={range} />
          {!legendFirst && legend}
        </>
      ) : (
        <EmptyState icon={SearchX} title="No guard matches">
          <p>The search looks at names, projects, events and matchers.</p>
          <Button onClick={clearFilters}>Show all guards</Button>
        </EmptyState>
      )}
    </section>
  );
}
