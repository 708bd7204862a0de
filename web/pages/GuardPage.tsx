import './GuardPage.css';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { type GuardDetail, isError } from '../../shared/guard.ts';
import { useAction, useLookup } from '../api/queries.ts';
import { GuardDrill } from '../components/drill/GuardDrill.tsx';
import { FindingList } from '../components/findings/FindingList.tsx';
import { Expectations } from '../components/guard/Expectations.tsx';
import { Faults } from '../components/guard/Faults.tsx';
import { GuardHistory } from '../components/guard/GuardHistory.tsx';
import { GuardSetup } from '../components/guard/GuardSetup.tsx';
import { Trials } from '../components/guard/Trials.tsx';
import { coverage } from '../components/guard/wording.ts';
import {
  Badge,
  Button,
  Callout,
  CodeBlock,
  ErrorNote,
  Loaded,
  PageHeader,
  Prose,
  Section,
  StateBadge,
} from '../components/kit/index.ts';
import { GuardNotices } from '../components/notices/GuardNotices.tsx';
import { projectName } from '../components/project-name.ts';
import { GuardRepairs } from '../components/repair/GuardRepairs.tsx';

const BACK = { href: '/', label: 'Overview' };

export function GuardPage({ id }: { id: string }): ReactNode {
  const query = useLookup<GuardDetail>('status', `/guards/${id}`);
  return <Loaded query={query}>{(guard) => (guard ? <Content guard={guard} /> : <Gone id={id} />)}</Loaded>;
}

function Gone({ id }: { id: string }): ReactNode {
  return (
    <>
      <PageHeader title="This guard is not being watched" back={BACK}>
        It is no longer in the settings, or its project was moved, deleted or ignored. Its history is kept.
      </PageHeader>
      <GuardHistory id={id} />
    </>
  );
}

function Content({ guard }: { guard: GuardDetail }): ReactNode {
  const probe = useAction(`/guards/${guard.id}/probe`);
  const isGuard = guard.role === 'guard';
  const findings = guard.findings.map((finding) => ({ finding, projects: [guard.project], guardId: guard.id }));
  const findingSaysWhy = guard.findings.some((finding) => isError(finding) && guard.reason.includes(finding.cause));
  return (
    <>
      <PageHeader
        title={guard.name}
        back={BACK}
        badge={isGuard ? <StateBadge state={guard.state} /> : <Badge>Helper</Badge>}
        actions={
          <Button icon={RefreshCw} busy={probe.isPending} onClick={() => probe.mutate()}>
            Probe again
          </Button>
        }
      >
        {coverage(guard)} in {projectName(guard.project)}
        {guard.asksFirst && ' · asks first'}
        <span role="status">{(guard.probing || probe.isPending) && ' · probing…'}</span>
      </PageHeader>
      <ErrorNote error={probe.error} />
      {isGuard && !findingSaysWhy && (
        <Callout tone={guard.state}>
          <Prose>{guard.reason}</Prose>
        </Callout>
      )}
      <div className="guard-columns">
        <div>
          {(findings.length > 0 || !isGuard) && (
            <Section title="Findings">
              {findings.length > 0 ? (
                <FindingList items={findings} />
              ) : (
                <p className="muted">Nothing was found wrong.</p>
              )}
            </Section>
          )}
          {isGuard && (
            <>
              <Expectations guard={guard} />
              <GuardHistory id={guard.id} />
              <Faults faults={guard.faults} />
            </>
          )}
          <Trials trials={guard.trials} project={guard.project} />
          <GuardNotices guard={guard} />
          <GuardDrill guard={guard} />
          <GuardRepairs guard={guard} />
          <Section title="Settings entry">
            <CodeBlock>{guard.entry}</CodeBlock>
          </Section>
        </div>
        <GuardSetup guard={guard} />
      </div>
    </>
  );
}
