import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { Overview, ProjectSummary } from '../../../shared/status.ts';
import { count } from '../../../shared/wording.ts';
import { useAction } from '../../api/queries.ts';
import { Badge, Button, Card, ErrorNote, Path, RelativeTime, SearchInput, Section } from '../kit/index.ts';

const SHOWN_AT_FIRST = 8;

export function ProjectSettings({ overview }: { overview: Overview }): ReactNode {
  const [search, setSearch] = useState('');
  const [showAll, setShowAll] = useState(false);
  const found = overview.projects
    .filter(({ folder }) => folder.toLowerCase().includes(search.trim().toLowerCase()))
    .sort((a, b) => (b.lastUsedAt ?? 0) - (a.lastUsedAt ?? 0) || a.folder.localeCompare(b.folder));
  const shown = showAll ? found : found.slice(0, SHOWN_AT_FIRST);
  return (
    <Section
      title="Projects"
      description="The folders that you use Claude Code in, found by themselves. An ignored one is not probed and raises no alarm."
    >
      {overview.projects.length > SHOWN_AT_FIRST && (
        <SearchInput label="Search projects" value={search} onChange={setSearch} />
      )}
      <Card list>
        {shown.length === 0 && <p className="muted">{search ? 'No project matches.' : 'No project was found yet.'}</p>}
        {shown.map((project) => (
          <Project
            key={project.folder}
            project={project}
            guards={overview.guards.filter((guard) => guard.project === project.folder).length}
          />
        ))}
      </Card>
      {found.length > shown.length && <Button onClick={() => setShowAll(true)}>Show all {found.length}</Button>}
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
              {' · used '}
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
