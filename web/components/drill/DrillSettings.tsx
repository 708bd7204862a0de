import type { ReactNode } from 'react';
import type { DrillSettings as Settings } from '../../../shared/drill.ts';
import { useApi } from '../../api/queries.ts';
import { Card, Loaded, Prose, RelativeTime, Section } from '../kit/index.ts';
import { AutomaticDrills } from './AutomaticDrills.tsx';

export function DrillSettings(): ReactNode {
  return (
    <Section
      title="Drills"
      description="A drill lets your own Claude Code confirm the verdicts, with no tokens spent. guardwatch never starts it unasked."
    >
      <Loaded query={useApi<Settings>('drills', '/drills')}>
        {(settings) => (
          <Card>
            {settings.lastDrillAt === null ? (
              <p>
                No drill has been run yet.{' '}
                {!settings.obstacle && <Prose>Press Drill on a guard's page, or run `guardwatch drill`.</Prose>}
              </p>
            ) : (
              <p>
                The last drill was <RelativeTime at={settings.lastDrillAt} />.
              </p>
            )}
            {[settings.obstacle, settings.policyNotice].map(
              (text) =>
                text && (
                  <p key={text} className="muted">
                    <Prose>{text}</Prose>
                  </p>
                ),
            )}
            {settings.lastDrillAt !== null && !settings.policyNotice && <AutomaticDrills settings={settings} />}
          </Card>
        )}
      </Loaded>
    </Section>
  );
}
