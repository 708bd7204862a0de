import './GuardSetup.css';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { GuardDetail, Role } from '../../../shared/guard.ts';
import { compareStates, FAIL_MODE_LABELS } from '../../../shared/states.ts';
import { count, duration } from '../../../shared/wording.ts';
import { useAction, useOverview } from '../../api/queries.ts';
import {
  Button,
  Card,
  CodeBlock,
  Disclosure,
  ErrorNote,
  Facts,
  Path,
  Prose,
  RelativeTime,
  Section,
  StateBadge,
  usePage,
} from '../kit/index.ts';
import { projectName } from '../project-name.ts';
import { SOURCE_LABELS } from './wording.ts';

const COPIES_ON_A_PAGE = 10;

/** The side column of the Guard page: how the hook is set up, and how it was probed. */
export function GuardSetup({ guard }: { guard: GuardDetail }): ReactNode {
  const { place, project, files, probe } = guard;
  const fileList = files.map((file) => (
    <p key={file}>
      <Path path={file} within={project} />
    </p>
  ));
  return (
    <div className="guard-setup">
      <Section title="Set-up">
        <Card>
          <Facts
            items={[
              ['If it breaks', guard.role === 'guard' && guard.state !== 'off' && FAIL_MODE_LABELS[guard.failMode]],
              ['Project', <Path key="project" path={project} />],
              ['Event', guard.event],
              ['Matcher', guard.matcher && <code>{guard.matcher}</code>],
              ['Source', SOURCE_LABELS[guard.source]],
              ['Defined in', <Path key="place" path={place.file} line={place.line} within={project} />],
              ['Files', files.length > 0 && fileList],
              ['Claude Code', guard.claudeVersion ?? 'No version found'],
            ]}
          />
          <OtherCopies guard={guard} />
        </Card>
      </Section>
      {probe && (
        <Section title="Last probe">
          <Card>
            <div>
              <p>
                Answers in <strong>{duration(probe.typicalMs)}</strong>. Its timeout is {duration(guard.timeoutMs)}.
              </p>
              <meter aria-label="Share of its timeout used" value={probe.typicalMs} max={guard.timeoutMs} />
            </div>
            <Facts
              items={[
                ['When', guard.lastProbeAt && <RelativeTime at={guard.lastProbeAt} />],
                ['Where', probe.sandboxed ? 'In the sandbox' : 'Outside the sandbox'],
              ]}
            />
            <Disclosure summary="The PATH that it had">
              <CodeBlock>{probe.path}</CodeBlock>
            </Disclosure>
          </Card>
        </Section>
      )}
      <RoleChoice guard={guard} />
    </div>
  );
}

function OtherCopies({ guard }: { guard: GuardDetail }): ReactNode {
  const overview = useOverview().data;
  const copies = [...(overview?.guards ?? []), ...(overview?.helpers ?? [])]
    .filter(({ id, family }) => family === guard.family && id !== guard.id)
    .sort((a, b) => compareStates(a.state, b.state));
  const [shown, pager] = usePage(copies, COPIES_ON_A_PAGE, 'Projects');
  if (copies.length === 0) return null;
  return (
    <Disclosure summary={`Also in ${count(copies.length, 'other project')}`}>
      {shown.map((copy) => (
        <div key={copy.id} className="row spread">
          <Link href={`/guards/${copy.id}`}>{projectName(copy.project)}</Link>
          {copy.role === 'guard' && <StateBadge state={copy.state} plain />}
        </div>
      ))}
      {pager}
    </Disclosure>
  );
}

function RoleChoice({ guard }: { guard: GuardDetail }): ReactNode {
  const choose = useAction<{ role: Role | null }>(`/guards/${guard.id}/role`);
  const other = guard.role === 'guard' ? 'helper' : 'guard';
  return (
    <Section title={`Why it counts as a ${guard.role}`}>
      <Card>
        <p>
          <Prose>{guard.roleReason}</Prose>{' '}
          <span className="muted">A guard is meant to refuse things; a helper, such as a formatter, is not.</span>
        </p>
        <Button
          small
          busy={choose.isPending}
          onClick={() => choose.mutate({ role: guard.roleChosenByUser ? null : other })}
        >
          {guard.roleChosenByUser ? 'Let guardwatch decide' : `Treat it as a ${other}`}
        </Button>
        <ErrorNote error={choose.error} />
      </Card>
    </Section>
  );
}
