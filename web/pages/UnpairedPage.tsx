import './UnpairedPage.css';
import type { ReactNode } from 'react';
import { useConnection } from '../api/connection.ts';
import { Callout, Card, CodeBlock, Prose } from '../components/kit/index.ts';
import { Brand } from '../components/shell/TopBar.tsx';

export function UnpairedPage(): ReactNode {
  const { pairingError } = useConnection();
  return (
    <main className="unpaired stack">
      <Brand />
      <Card>
        <h1>Pair this browser</h1>
        {pairingError && (
          <Callout tone="warning">
            <Prose>{pairingError}</Prose>
          </Callout>
        )}
        <p className="muted">The dashboard can run your hooks, so it opens only for browsers that you let in. Run:</p>
        <CodeBlock copy>guardwatch open</CodeBlock>
        <p className="muted">
          It opens a link that works once, and prints it in case you want another browser. After that, a bookmark of
          this address is enough.
        </p>
      </Card>
    </main>
  );
}
