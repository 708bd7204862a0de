import { errorMessage } from '../../shared/wording.ts';
import { post } from './client.ts';
import { storeToken, updateConnection } from './connection.ts';

/** Trades the single-use code in the address's fragment for this browser's token. */
export async function pairFromLink(): Promise<void> {
  const code = location.hash.slice(1);
  if (!code) return;
  history.replaceState(null, '', location.pathname + location.search);
  try {
    storeToken((await post<{ token: string }>('/pair', { code })).token);
  } catch (error) {
    updateConnection({ pairingError: errorMessage(error) });
  }
}
