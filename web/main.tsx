import './tokens.css';
import './base.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { followDaemon } from './api/live.ts';
import { pairFromLink } from './api/pairing.ts';
import { queryClient } from './api/queries.ts';

// A pairing link pasted into an open tab changes only the fragment, which loads nothing.
addEventListener('hashchange', pairFromLink);
await pairFromLink();
// What is fetched once changes are being heard of need not be fetched again.
await followDaemon();

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
