import type { ReactNode } from 'react';
import { groupsOf } from '../../../shared/group-by.ts';
import type { Overview, SandboxStatus } from '../../../shared/status.ts';
import { count } from '../../../shared/wording.ts';
import { Badge, Card, Prose, Section, usePage } from '../kit/index.ts';

const VERSIONS_ON_A_PAGE = 5;

export function SandboxSettings({ sandbox }: { sandbox: SandboxStatus }): ReactNode {
  const works = sandbox.kind !== 'none';
  return (
    <Section
      title="Sandbox"
      description="To test a guard, guardwatch runs it on made-up calls. That is a probe, and the sandbox keeps it harmless."
    >
      <Card>
        <Badge tone={works ? 'good' : 'warning'} plain>
          {works ? 'Working' : 'No sandbox'}
        </Badge>
        <p>
          <Prose>{sandbox.summary}</Prose>
        </p>
      </Card>
    </Section>
  );
}

export function VersionSettings({ projects }: Pick<Overview, 'projects'>): ReactNode {
  const watched = projects.filter(({ ignored }) => !ignored);
  const reasons = groupsOf(watched, ({ claudeVersion, versionReason }) => `${claudeVersion} ${versionReason}`);
  const [shown, pager] = usePage(reasons, VERSIONS_ON_A_PAGE, 'Entries');
  if (watched.length === 0) return null;
  return (
    <Section
      title="Claude Code versions"
      description="Versions treat a failing hook differently. Each project is judged by the oldest one still in use there."
    >
      <Card list>
        {shown.map((alike) => {
          const [{ folder, name, claudeVersion, versionReason }] = alike;
          return (
            <div key={folder} className="setting">
              <div>
                <strong>{claudeVersion ?? 'No version found'}</strong>
                <p className="muted small">
                  <Prose>{versionReason}</Prose>
                </p>
              </div>
              <span className="muted small">{alike.length === 1 ? name : count(alike.length, 'project')}</span>
            </div>
          );
        })}
      </Card>
      {pager}
    </Section>
  );
}
