import { Component, type ReactNode } from 'react';
import { Button, Callout } from '../kit/index.ts';

/** A page that cannot be drawn must not take the navigation and the alarm down with it. */
export class PageBoundary extends Component<{ children: ReactNode }, { error: Error | null }> {
  override state: { error: Error | null } = { error: null };

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    const reload = <Button onClick={() => location.reload()}>Reload</Button>;
    return (
      <Callout tone="error" title="This page could not be shown. Your guards are still being watched." actions={reload}>
        {this.state.error.message}
      </Callout>
    );
  }
}
