import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { describeCall, type Outcome } from '../../../shared/call.ts';
import type { TriedHook, TryResult } from '../../../shared/try.ts';
import { count, shorten } from '../../../shared/wording.ts';
import { coverage, SOURCE_LABELS } from '../guard/wording.ts';
import { Badge, Callout, Card, Code, Prose, Section, type Tone } from '../kit/index.ts';
import { projectName } from '../project-name.ts';
import { AnswerOutput, answerLabel, answerTone } from './AnswerOutput.tsx';

const OUTCOMES: Record<Outcome, [Tone, string]> = {
  stopped: ['protected', 'The call would be stopped'],
  asks: ['good', 'Claude Code would ask you first'],
  runs: ['warning', 'The call would run'],
  unknown: ['unproven', 'The outcome is unknown'],
};

export function TryOutcome({ result }: { result: TryResult }): ReactNode {
  const [tone, title] = OUTCOMES[result.outcome];
  const objects = ({ answer }: TriedHook) => Number(answer !== null && answerTone(answer, 'good') !== undefined);
  const chosen = result.hooks.filter((hook) => hook.chosen).sort((a, b) => objects(b) - objects(a));
  const byFailure = chosen.some(({ answer }) => answer?.failure && answer.decision === 'deny');
  const skipped = result.hooks.filter((hook) => !hook.chosen);
  return (
    <>
      <Callout tone={byFailure ? 'locked-out' : tone} title={title}>
        <p>
          <Prose>{result.summary}</Prose>
        </p>
        <p className="muted small">
          <Code>{shorten(describeCall(result.call), 200)}</Code> in {projectName(result.project)}
          {result.claudeVersion && `, with Claude Code ${result.claudeVersion}`}
        </p>
      </Callout>
      <Hooks title={`${count(chosen.length, 'hook')} would get this call`} hooks={chosen} />
      <Hooks title={`${count(skipped.length, 'hook')} would not`} hooks={skipped} />
    </>
  );
}

function Hooks({ title, hooks }: { title: string; hooks: TriedHook[] }): ReactNode {
  if (hooks.length === 0) return null;
  return (
    <Section title={title}>
      <Card list>
        {hooks.map((hook) => (
          <div key={hook.id}>
            <div className="row spread">
              <div className="row">
                <Link href={`/guards/${hook.id}`}>
                  <strong>{hook.name}</strong>
                </Link>
                <span className="muted small">
                  {coverage(hook)} · {SOURCE_LABELS[hook.source]}
                </span>
              </div>
              {hook.answer && <Badge tone={answerTone(hook.answer, 'good')}>{answerLabel(hook.answer)}</Badge>}
            </div>
            <p className="small">
              <Prose>{hook.explanation}</Prose>
            </p>
            {hook.answer && <AnswerOutput answer={hook.answer} />}
          </div>
        ))}
      </Card>
    </Section>
  );
}
