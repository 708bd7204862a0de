import type { ReactNode } from 'react';
import { describeCall } from '../../../shared/call.ts';
import type { GuardDetail, Trial } from '../../../shared/guard.ts';
import { shorten } from '../../../shared/wording.ts';
import { AnswerOutput, answerLabel, answerTone } from '../calls/AnswerOutput.tsx';
import { Badge, Card, Code, Section, type Tone } from '../kit/index.ts';

const PURPOSES: Record<Trial['purpose'], string> = {
  canary: 'Canary',
  'must-deny': 'Must be denied',
  control: 'Control',
  'must-allow': 'Must be allowed',
};

export function Trials({ trials, project }: Pick<GuardDetail, 'trials' | 'project'>): ReactNode {
  if (trials.length === 0) return null;
  return (
    <Section
      title="What it answered"
      description="A canary is a call that it should deny, and a control a harmless one. Neither is ever run."
    >
      <Card list>
        {trials.map((trial) => (
          <div key={`${trial.purpose} ${JSON.stringify(trial.call)}`} className="trial">
            <span className="muted small">{PURPOSES[trial.purpose]}</span>
            <div>
              <Code>{shorten(describeCall(trial.call).replace(` ${project}/`, ' '), 200)}</Code>
              <AnswerOutput answer={trial.answer} />
            </div>
            <Badge tone={toneOf(trial)} plain>
              {answerLabel(trial.answer)}
            </Badge>
          </div>
        ))}
      </Card>
    </Section>
  );
}

/** A call that went the other way is not always wrong: another hook may be the one to stop it. Findings say when. */
function toneOf({ purpose, answer }: Trial): Tone | undefined {
  const shouldPass = purpose === 'control' || purpose === 'must-allow';
  return shouldPass ? answerTone(answer, 'info', 'good') : answerTone(answer, 'good', 'info');
}
