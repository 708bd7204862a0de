import type { Db } from './database.ts';

export interface Allowance {
  onTimer: boolean;
}

/** Leave to probe a guard outside the sandbox, if it was given for this very content. */
export function readAllowance(db: Db, guardId: string, contentHash: string): Allowance | null {
  const row = db
    .sql<{ onTimer: number }>('SELECT on_timer AS onTimer FROM allowances WHERE guard_id = ? AND content_hash = ?')
    .get(guardId, contentHash);
  return row ? { onTimer: row.onTimer === 1 } : null;
}

export function saveAllowance(db: Db, guardId: string, contentHash: string, { onTimer }: Allowance): void {
  db.sql('INSERT OR REPLACE INTO allowances (guard_id, content_hash, on_timer) VALUES (?, ?, ?)').run(
    guardId,
    contentHash,
    Number(onTimer),
  );
}

export function removeAllowance(db: Db, guardId: string): void {
  db.sql('DELETE FROM allowances WHERE guard_id = ?').run(guardId);
}
