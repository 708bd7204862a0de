import './Feedback.css';
import type { UseQueryResult } from '@tanstack/react-query';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { RefusedError } from '../../api/client.ts';
import { Mark, type Tone } from './Badge.tsx';
import { Button } from './Button.tsx';
import { Prose } from './Code.tsx';

interface CalloutProps {
  tone?: Tone;
  title?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Callout({ tone = 'info', title, actions, children }: CalloutProps): ReactNode {
  return (
    <div className="callout" data-tone={tone}>
      <Mark tone={tone} />
      <div className="callout-text">
        {title && <strong>{title}</strong>}
        {children && <div>{children}</div>}
      </div>
      {actions && <div className="row callout-actions">{actions}</div>}
    </div>
  );
}

/** Shows nothing while there is no error. */
export function ErrorNote({ error, actions }: { error: Error | null | undefined; actions?: ReactNode }): ReactNode {
  if (!error) return null;
  return (
    <div role="alert">
      <Callout tone="error" actions={actions}>
        <Prose>{error.message}</Prose>
      </Callout>
    </div>
  );
}

export function EmptyState(props: { icon?: LucideIcon; title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty-state">
      {props.icon && <props.icon size={40} strokeWidth={1.6} aria-hidden />}
      <strong>{props.title}</strong>
      {props.children && <div className="stack muted">{props.children}</div>}
    </div>
  );
}

/** Draws a query's data once it is there, and until then its error or a quiet wait. */
export function Loaded<Data>(props: { query: UseQueryResult<Data>; children(data: Data): ReactNode }): ReactNode {
  const { data, error, refetch } = props.query;
  // The last answer outlives a lost connection, under the grey veil, but not a refusal: it may no longer be true.
  if (data !== undefined && !(error instanceof RefusedError)) return props.children(data);
  if (!error) return <Loading />;
  const retry = (
    <Button small onClick={() => refetch()}>
      Try again
    </Button>
  );
  return <ErrorNote error={error} actions={retry} />;
}

export function Loading(): ReactNode {
  return (
    <p className="loading" role="status">
      Loading…
    </p>
  );
}
