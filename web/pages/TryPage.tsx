import './TryPage.css';
import { useMutation } from '@tanstack/react-query';
import { FolderSearch } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ProjectSummary } from '../../shared/status.ts';
import type { TryResult } from '../../shared/try.ts';
import { post } from '../api/client.ts';
import { useOverview } from '../api/queries.ts';
import { CallFields } from '../components/calls/CallFields.tsx';
import { type Draft, toCall } from '../components/calls/draft.ts';
import { TryOutcome } from '../components/calls/TryOutcome.tsx';
import { Button, Code, EmptyState, ErrorNote, Field, Loaded, PageHeader, Select } from '../components/kit/index.ts';
import { useUrlParam } from '../hooks/use-url-param.ts';

export function TryPage(): ReactNode {
  return (
    <>
      <PageHeader title="Try a call">
        Would your hooks stop it? The call is shown to each of them as Claude Code would show it, and is never run.
      </PageHeader>
      <Loaded query={useOverview()}>
        {({ projects }) => <TryForm projects={projects.filter(({ ignored }) => !ignored)} />}
      </Loaded>
    </>
  );
}

function TryForm({ projects }: { projects: ProjectSummary[] }): ReactNode {
  const [chosen, choose] = useUrlParam('project');
  const [draft, setDraft] = useState<Draft>({ form: 'Bash', values: {} });
  const latest = projects.toSorted((a, b) => (b.lastUsedAt ?? 0) - (a.lastUsedAt ?? 0))[0];
  const project = projects.find(({ folder }) => folder === chosen) ?? latest;
  const attempt = useMutation({
    mutationFn: () => post<TryResult>('/try', { project: project?.folder, call: toCall(draft) }),
  });
  if (!project) {
    return (
      <EmptyState icon={FolderSearch} title="No project to try it in">
        <p>
          Use Claude Code in a folder, or run <Code>guardwatch try "COMMAND"</Code> there.
        </p>
      </EmptyState>
    );
  }
  return (
    <div className="try-columns">
      <form
        className="card card-padded stack"
        onSubmit={(event) => {
          event.preventDefault();
          attempt.mutate();
        }}
      >
        <Field label="Project">
          <Select value={project.folder} onChange={(event) => choose(event.target.value)}>
            {projects.map(({ folder, name }) => (
              <option key={folder} value={folder}>
                {projects.some((other) => other.name === name && other.folder !== folder) ? folder : name}
              </option>
            ))}
          </Select>
        </Field>
        <CallFields draft={draft} onChange={setDraft} />
        <ErrorNote error={attempt.error} />
        <Button type="submit" variant="primary" busy={attempt.isPending}>
          Ask the hooks
        </Button>
      </form>
      <div className="try-result" aria-live="polite">
        {attempt.data ? (
          <TryOutcome result={attempt.data} />
        ) : (
          <EmptyState title={attempt.isPending ? 'Asking the hooks…' : 'The answer appears here'}>
            <p>It counts your hooks alone, as if Claude Code never asked you for permission.</p>
          </EmptyState>
        )}
      </div>
    </div>
  );
}
