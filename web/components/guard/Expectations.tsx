import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { type Call, describeCall } from '../../../shared/call.ts';
import type { GuardDetail } from '../../../shared/guard.ts';
import { useAction } from '../../api/queries.ts';
import { CallFields } from '../calls/CallFields.tsx';
import { draftFor, toCall } from '../calls/draft.ts';
import { Button, Card, Code, Disclosure, ErrorNote, Section } from '../kit/index.ts';

/** Asks what a guard should block when nothing is known, and lists the answers given. */
export function Expectations({ guard }: { guard: GuardDetail }): ReactNode {
  const [draft, setDraft] = useState(() => draftFor(guard));
  const save = useAction<{ calls: Call[] }>(`/guards/${guard.id}/expected`);
  const without = (call: Call) => guard.expected.filter((each) => JSON.stringify(each) !== JSON.stringify(call));
  const change = useMutation({ mutationFn: (calls: () => Call[]) => save.mutateAsync({ calls: calls() }) });
  if (!guard.needsCanary && guard.expected.length === 0) return null;

  const form = (
    <form
      className="card card-padded stack"
      onSubmit={(event) => {
        event.preventDefault();
        change.mutate(() => [...without(toCall(draft)), toCall(draft)], { onSuccess: () => setDraft(draftFor(guard)) });
      }}
    >
      <CallFields draft={draft} onChange={setDraft} />
      <Button type="submit" variant="primary" busy={change.isPending}>
        Test it on this call
      </Button>
    </form>
  );
  return (
    <Section
      title="What should this block?"
      description={
        guard.needsCanary
          ? 'It denied none of the calls that guardwatch thought of. Name one, and it is shown to the guard from now on, never run.'
          : 'You named these. It is an error if the guard lets one through.'
      }
    >
      {guard.expected.length > 0 && (
        <Card list>
          {guard.expected.map((call) => (
            <div key={JSON.stringify(call)} className="row spread">
              <Code>{describeCall(call)}</Code>
              <Button variant="quiet" small onClick={() => change.mutate(() => without(call))}>
                Remove
              </Button>
            </div>
          ))}
        </Card>
      )}
      {guard.needsCanary ? form : <Disclosure summary="Add a call">{form}</Disclosure>}
      <ErrorNote error={change.error} />
    </Section>
  );
}
