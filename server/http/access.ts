import { createHash, randomBytes, randomUUID, timingSafeEqual } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { Browser } from '../../shared/status.ts';
import { MINUTE } from '../../shared/time.ts';
import { addBrowser, listBrowsers, removeBrowser } from '../store/browsers.ts';
import type { Db } from '../store/database.ts';

/** The caller that holds the secret. Any other is a browser's id. */
export const COMMAND_LINE = 'command line';

const CODE_LASTS = MINUTE;
const BROWSERS = ['Edg', 'Firefox', 'Chrome', 'Safari'];

/** Who may use the API: the commands, by a secret in the data folder, and the browsers that a command has paired. */
export class Access extends EventEmitter<{ revoked: [id: string] }> {
  readonly secret = randomToken();
  readonly #secretHash = hashOf(this.secret);
  readonly #db: Db;
  #codes: { hash: Buffer; expiresAt: number }[] = [];

  constructor(db: Db) {
    super();
    this.setMaxListeners(0);
    this.#db = db;
  }

  /** Null for a stranger. */
  callerOf(authorization: string | undefined): string | null {
    const token = /^Bearer (\S+)$/i.exec(authorization ?? '')?.[1];
    if (!token) return null;
    const hash = hashOf(token);
    if (timingSafeEqual(hash, this.#secretHash)) return COMMAND_LINE;
    return listBrowsers(this.#db).find((browser) => timingSafeEqual(browser.tokenHash, hash))?.id ?? null;
  }

  issueCode(): string {
    const code = randomToken();
    this.#codes = [...this.#liveCodes(), { hash: hashOf(code), expiresAt: Date.now() + CODE_LASTS }];
    return code;
  }

  /** Trades a code, once, for a browser's token. */
  pair(code: string, userAgent = ''): string | null {
    const hash = hashOf(code);
    const live = this.#liveCodes();
    this.#codes = live.filter((issued) => !timingSafeEqual(issued.hash, hash));
    if (this.#codes.length === live.length) return null;
    const token = randomToken();
    const label = BROWSERS.find((name) => userAgent.includes(`${name}/`))?.replace('Edg', 'Edge') ?? 'Browser';
    addBrowser(this.#db, { id: randomUUID(), tokenHash: hashOf(token), label, pairedAt: Date.now() });
    return token;
  }

  browsers(caller: string): Browser[] {
    return listBrowsers(this.#db).map(({ id, label, pairedAt }) => ({ id, label, pairedAt, current: id === caller }));
  }

  /** False if there is no such browser. */
  revoke(id: string): boolean {
    const removed = removeBrowser(this.#db, id);
    if (removed) this.emit('revoked', id);
    return removed;
  }

  #liveCodes(): { hash: Buffer; expiresAt: number }[] {
    return this.#codes.filter(({ expiresAt }) => expiresAt > Date.now());
  }
}

function randomToken(): string {
  return randomBytes(32).toString('base64url');
}

function hashOf(token: string): Buffer {
  return createHash('sha256').update(token).digest();
}
