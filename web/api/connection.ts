import { useSyncExternalStore } from 'react';

const TOKEN_KEY = 'guardwatch.token';

interface Connection {
  /** Null until this browser is paired, and again once the daemon refuses the token. */
  token: string | null;
  /** Why the last pairing link did not work. */
  pairingError: string | null;
  /** When the daemon stopped answering; null while it answers. */
  goneSince: number | null;
}

let current: Connection = { token: localStorage.getItem(TOKEN_KEY), pairingError: null, goneSince: null };
const listeners = new Set<() => void>();

export function connection(): Connection {
  return current;
}

export function onConnectionChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function updateConnection(change: Partial<Connection>): void {
  current = { ...current, ...change };
  for (const listener of listeners) listener();
}

export function storeToken(token: string | null): void {
  if (token) localStorage.setItem(TOKEN_KEY, token);
  else localStorage.removeItem(TOKEN_KEY);
  updateConnection({ token, pairingError: null });
}

export function useConnection(): Connection {
  return useSyncExternalStore(onConnectionChange, connection);
}

// Pairing in one tab pairs the others.
addEventListener('storage', () => updateConnection({ token: localStorage.getItem(TOKEN_KEY) }));
