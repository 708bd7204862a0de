import type { ReactNode } from 'react';
import type { Overview, SandboxStatus } from '../../../shared/status.ts';
import { count } from '../../../shared/wording.ts';
import { Badge, Card, Prose, Section } from '../kit/index.ts';

export function SandboxSettings({ sandbox }: { sandbox: SandboxStatus }): ReactNode {
  const works = sandbox.kind !== 'none';
  return (
    <Section title="Sandbox" description="Probes run your hooks where they can change no file and reach no network.">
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
  const reasons = new Map(watched.map((project) => [`${project.claudeVersion} ${project.versionReason}`, project]));
  if (watched.length === 0) return null;
  return (
    <Section
      title="Claude Code versions"
      description="Versions treat a failing hook differently. Each project is judged by the oldest one still in use there."
    >
      <Card list>
        {[...reasons].map(([key, { claudeVersion, versionReason, name }]) => {
          const alike = watched.filter((each) => `${each.claudeVersion} ${each.versionReason}` === key).length;
          return (
            <div key={key} className="setting">
              <div>
                <strong>{claudeVersion ?? 'No version found'}</strong>
                <p className="muted small">
                  <Prose>{versionReason}</Prose>
                </p>
              </div>
              <span className="muted small">{alike === 1 ? name : count(alike, 'project')}</span>
            </div>
          );
        })}
      </Card>
    </Section>
  );
}
