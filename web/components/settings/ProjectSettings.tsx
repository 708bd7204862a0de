import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { Overview, ProjectSummary } from '../../../shared/status.ts';
import { count } from '../../../shared/wording.ts';
import { useAction } from '../../api/queries.ts';
import { Badge, Button, Card, ErrorNote, Path, RelativeTime, SearchInput, Section, usePage } from '../kit/index.ts';

const PROJECTS_ON_A_PAGE = 8;

export function ProjectSettings({ overview }: { overview: Overview }): ReactNode {
  const [search, setSearch] = useState('');
  const found = overview.projects
    .filter(({ folder }) => folder.toLowerCase().includes(search.trim().toLowerCase()))
    .sort((a, b) => (b.lastUsedAt ?? 0) - (a.lastUsedAt ?? 0) || a.folder.localeCompare(b.folder));
  const [shown, pager] = usePage(found, PROJECTS_ON_A_PAGE, 'Projects');
  return (
    <Section
      title="Projects"
      description="guardwatch finds the folders that you use Claude Code in. An ignored one is not probed and raises no alarm."
    >
      {overview.projects.length > PROJECTS_ON_A_PAGE && (
        <SearchInput label="Search projects" value={search} onChange={setSearch} />
      )}
      <Card list>
        {shown.length === 0 && (
          <p className="muted">
            {search
              ? 'No project has that in its path.'
              : 'None yet. Use Claude Code in a folder, and it appears here.'}
          </p>
        )}
        {shown.map((project) => (
          <Project
            key={project.folder}
            project={project}
            guards={overview.guards.filter((guard) => guard.project === project.folder).length}
          />
        ))}
      </Card>
      {pager}
    </Section>
  );
}

function Project({ project, guards }: { project: ProjectSummary; guards: number }): ReactNode {
  const { folder, name, ignored, lastUsedAt } = project;
  const ignore = useAction<{ folder: string; ignored: boolean }>('/projects/ignore');
  const verb = ignored ? 'Watch' : 'Ignore';
  return (
    <div className="setting">
      <div>
        <p>
          <strong>{name}</strong> {ignored && <Badge>Ignored</Badge>}
        </p>
        <p className="muted small">
          <Path path={folder} />
          {!ignored && (
            <>
              {' · '}
              <Link href={`/?${new URLSearchParams({ q: folder })}`}>{count(guards, 'guard')}</Link>
            </>
          )}
          {lastUsedAt && (
            <>
              {' · used\u00a0'}
              <RelativeTime at={lastUsedAt} />
            </>
          )}
        </p>
        <ErrorNote error={ignore.error} />
      </div>
      <Button
        small
        aria-label={`${verb} ${name}`}
        busy={ignore.isPending}
        onClick={() => ignore.mutate({ folder, ignored: !ignored })}
      >
        {verb}
      </Button>
    </div>
  );
}
