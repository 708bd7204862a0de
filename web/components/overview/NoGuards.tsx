import './NoGuards.css';
import type { ReactNode } from 'react';

import type { Overview } from '../../../shared/status.ts';
import { count } from '../../../shared/wording.ts';
import { Card, Code, CodeBlock, Disclosure, Path, Section } from '../kit/index.ts';
import { STARTER_FILE, STARTER_SCRIPT, STARTER_SETTINGS } from './starter-guard.ts';

const FILES_SHOWN = 8;

/** Stands in for the table when there is no guard: why, where guardwatch looked, and two ways to start. */
export function NoGuards({ overview }: { overview: Overview }): ReactNode {
  const projects = overview.projects.filter(({ ignored }) => !ignored);
  const looked = new Map(projects.flatMap(({ settingsFiles }) => settingsFiles.map((each) => [each.file, each])));
  const files = [...looked.values()].sort(
    (a, b) => Number(b.ignored) - Number(a.ignored) || Number(b.exists) - Number(a.exists),
  );
  const list = (some: typeof files) => (
    <Card list>
      {some.map(({ file, exists, ignored }) => (
        <div key={file} className="row spread small">
          <Path path={file} />
          <span className="muted">{ignored ? 'Ignored by Claude Code' : exists ? 'No guard in it' : 'Not there'}</span>
        </div>
      ))}
    </Card>
  );
  const [title, description] = files.some(({ ignored }) => ignored)
    ? [
        'No guard could be read',
        'Claude Code ignores a settings file. Any guard in it shows up here once it is mended.',
      ]
    : projects.length === 0
      ? ['No project to watch', 'Projects appear when you use Claude Code in them, unless you ignore them in Settings.']
      : [
          overview.helpers.length > 0 ? 'Hooks found, but no guard' : 'No hooks found',
          `guardwatch looked in these files for ${count(projects.length, 'project')}, and keeps watching them.`,
        ];
  return (
    <div className="no-guards">
      <div className="no-guards-column">
        <Section title={title} description={description}>
          {files.length > 0 ? list(files.slice(0, FILES_SHOWN)) : <CodeBlock>guardwatch --project FOLDER</CodeBlock>}
          {files.length > FILES_SHOWN && (
            <Disclosure summary={count(files.length - FILES_SHOWN, 'more file')}>
              {list(files.slice(FILES_SHOWN))}
            </Disclosure>
          )}
        </Section>
        <Section
          title="See it at work first"
          description="A sample set-up to break and mend. It touches none of yours."
        >
          <CodeBlock copy>guardwatch demo</CodeBlock>
        </Section>
      </div>
      <Section
        title="Add a starter guard"
        description="A guard is a hook that can refuse a call. This one refuses force pushes."
      >
        <p>
          1. Save this in a project as <Code>{STARTER_FILE}</Code>
        </p>
        <CodeBlock copy>{STARTER_SCRIPT}</CodeBlock>
        <p>
          2. Add this to its <Code>.claude/settings.json</Code>
        </p>
        <CodeBlock copy>{STARTER_SETTINGS}</CodeBlock>
      </Section>
    </div>
  );
}
