import './DrillCalls.css';
import type { ReactNode } from 'react';
import { describeCall, type Outcome } from '../../../shared/call.ts';
import { type Comparison, type DrillResult, differs, PURPOSE_LABELS, wentWrong } from '../../../shared/drill.ts';
import { shorten } from '../../../shared/wording.ts';
import { Badge, Callout, Card, Code, Path, type Tone } from '../kit/index.ts';

const OUTCOMES: Record<Outcome, string> = { runs: 'Runs', asks: 'Asks first', stopped: 'Stopped', unknown: 'Unknown' };

/** The calls of a drill that bear on one guard, and those that were sent for no guard in particular. */
export function DrillCalls({ result, guardId }: { result: DrillResult; guardId: string }): ReactNode {
  const calls = result.calls.filter(({ guardIds }) => guardIds.length === 0 || guardIds.includes(guardId));
  const tests = result.missingScript.filter((test) => test.guardId === guardId);
  return (
    <>
      {calls.length > 0 && (
        <Card list>
          {calls.map((call) => (
            <Row
              key={JSON.stringify(call.call)}
              label={PURPOSE_LABELS[call.purpose]}
              comparison={call}
              tone={wentWrong(call) ? 'error' : 'good'}
            />
          ))}
          {tests.map((test) => (
            <Row
              key={test.script}
              label="With the script taken away"
              comparison={test}
              tone={test.observed === 'runs' ? 'warning' : 'good'}
            />
          ))}
        </Card>
      )}
      {result.settingsErrors?.map(({ file, message }) => (
        <Callout key={file + message} tone="warning" title="Claude Code finds a setting invalid">
          <Path path={file} within={result.project} /> {message}
        </Callout>
      ))}
      {result.notes.map((note) => (
        <p key={note} className="muted small">
          {note}
        </p>
      ))}
    </>
  );
}

function Row({ label, comparison, tone }: { label: string; comparison: Comparison; tone: Tone }): ReactNode {
  const { call, predicted, observed, message, note } = comparison;
  return (
    <div className="drill-call">
      <div className="drill-call-subject">
        <span className="muted small">{label}</span>
        <Code>{shorten(describeCall(call), 200)}</Code>
      </div>
      <div>
        <span className="muted small">Predicted</span>
        {OUTCOMES[predicted]}
      </div>
      <div>
        <span className="muted small">Observed</span>
        <Badge tone={observed === 'unknown' ? 'unproven' : differs(comparison) ? 'error' : tone} plain>
          {OUTCOMES[observed]}
        </Badge>
      </div>
      {message && <samp className="muted">{message}</samp>}
      {note && <p className="muted small">{note}</p>}
    </div>
  );
}
