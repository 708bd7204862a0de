import { Siren } from 'lucide-react';
import type { ReactNode } from 'react';
import { type GuardDrill as Drill, type DrillSettings, VERDICT_STATES, verdictLabel } from '../../../shared/drill.ts';
import type { GuardDetail } from '../../../shared/guard.ts';
import { useAction, useApi } from '../../api/queries.ts';
import { Button, Callout, Card, DateTime, ErrorNote, Prose, Section } from '../kit/index.ts';
import { AutomaticDrills } from './AutomaticDrills.tsx';
import { DrillCalls } from './DrillCalls.tsx';

export function GuardDrill({ guard }: { guard: GuardDetail }): ReactNode {
  const { data: settings } = useApi<DrillSettings>('drills', '/drills');
  const { data: drill } = useApi<Drill>('drills', `/guards/${guard.id}/drill`);
  const run = useAction<{ project: string }>('/drills');
  if (guard.role !== 'guard' || guard.state === 'off' || !settings || !drill) return null;
  const running = run.isPending || drill.running;
  return (
    <Section
      title="Drill"
      description="Have your own Claude Code confirm this guard's state, in the sandbox. No call is run and no tokens are spent."
      actions={
        <Button
          icon={Siren}
          busy={running}
          disabled={settings.obstacle !== null}
          onClick={() => run.mutate({ project: guard.project })}
        >
          Drill
        </Button>
      }
    >
      {settings.obstacle && (
        <Line>
          <Prose>{settings.obstacle}</Prose>
        </Line>
      )}
      {settings.policyNotice && <Callout tone="warning">{settings.policyNotice}</Callout>}
      <ErrorNote error={run.error} />
      <div role="status" hidden={settings.obstacle !== null && !drill.result}>
        {running && !drill.facts ? (
          <Line>Drilling the guards of this project…</Line>
        ) : (
          <Verdict guard={guard} drill={drill} />
        )}
      </div>
      {drill.result && drill.facts && <DrillCalls result={drill.result} guardId={guard.id} />}
      {drill.result && !settings.policyNotice && <AutomaticDrills settings={settings} />}
    </Section>
  );
}

function Verdict({ guard, drill: { facts, result } }: { guard: GuardDetail; drill: Drill }): ReactNode {
  if (facts) {
    return (
      <Callout
        tone={facts.verdict === 'confirmed' ? 'good' : VERDICT_STATES[facts.verdict]}
        title={verdictLabel(facts)}
      >
        <p>
          <Prose>{facts.why}</Prose>
        </p>
        <p className="muted small">
          <DateTime at={facts.at} />
          {facts.overrules && ' · guardwatch had predicted otherwise, and what Claude Code does counts'}
        </p>
      </Callout>
    );
  }
  if (!result?.guards.some(({ id }) => id === guard.id)) return <Line>Not drilled yet.</Line>;
  const isOtherVersion = guard.claudeVersion !== null && guard.claudeVersion !== result.version;
  return (
    <Line>
      The drill of <DateTime at={result.at} /> does not count:{' '}
      {isOtherVersion
        ? `it ran Claude Code ${result.version}, and this guard is judged by ${guard.claudeVersion}.`
        : "the guard's files or the settings have changed since."}
    </Line>
  );
}

function Line({ children }: { children: ReactNode }): ReactNode {
  return (
    <Card>
      <p className="muted">{children}</p>
    </Card>
  );
}
