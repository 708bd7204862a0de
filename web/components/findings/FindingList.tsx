import type { ReactNode } from 'react';
import { counts } from '../../../shared/guard.ts';
import { SEVERITIES } from '../../../shared/states.ts';
import { count } from '../../../shared/wording.ts';
import { Card, Disclosure, usePage } from '../kit/index.ts';
import { FindingItem, type PlacedFinding } from './FindingItem.tsx';

const MOST_UNFOLDED = 4;
const FINDINGS_ON_A_PAGE = 10;

/** Errors and warnings, worst first. Notes, accepted findings and a long tail are folded. */
export function FindingList({ items }: { items: PlacedFinding[] }): ReactNode {
  const rank = ({ finding }: PlacedFinding) => SEVERITIES.indexOf(finding.severity);
  const standing = items.filter(({ finding }) => counts(finding)).sort((a, b) => rank(a) - rank(b));
  const problems = standing.filter(({ finding }) => finding.severity !== 'info');
  const folded: [PlacedFinding[], string][] = [
    [problems.slice(MOST_UNFOLDED), 'more problem'],
    [standing.slice(problems.length), 'note'],
    [items.filter(({ finding }) => !counts(finding)), 'accepted finding'],
  ];
  return (
    <>
      {problems.length > 0 && <Findings items={problems.slice(0, MOST_UNFOLDED)} />}
      {folded.map(
        ([some, noun]) =>
          some.length > 0 && (
            <Disclosure key={noun} summary={count(some.length, noun)}>
              <Findings items={some} />
            </Disclosure>
          ),
      )}
    </>
  );
}

function Findings({ items }: { items: PlacedFinding[] }): ReactNode {
  const [shown, pager] = usePage(items, FINDINGS_ON_A_PAGE, 'Findings');
  return (
    <>
      <Card list>
        {shown.map((item) => (
          <FindingItem key={`${item.guardId} ${item.finding.causeId}`} {...item} />
        ))}
      </Card>
      {pager}
    </>
  );
}
