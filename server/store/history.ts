import type { Marker, Span } from '../../shared/status.ts';
import { DAY } from '../../shared/time.ts';
import type { Db } from './database.ts';
import { getPreference, setPreference } from './preferences.ts';

export type Standing = Pick<Span, 'state' | 'failMode'>;
type Period = Pick<Span, 'from' | 'to'>;

const KEPT_FOR = 400 * DAY;
const MOST_MARKERS = 200;

/** The last moment at which the daemon is known to have been watching. */
export function lastHeartbeat(db: Db): number {
  return getPreference<number>(db, 'heartbeat') ?? 0;
}

export function storeHeartbeat(db: Db, at: number): void {
  setPreference(db, 'heartbeat', at);
}

/** Records how a guard stands from `at` on. Null starts a gap. */
export function recordStanding(db: Db, guardId: string, standing: Standing | null, at: number): void {
  const open = openSpan(db, guardId, at);
  if (open?.state === standing?.state && open?.failMode === standing?.failMode) return;
  db.transaction(() => {
    if (open) closeSpan(db, guardId, open);
    if (!standing) return;
    db.sql('INSERT INTO open_spans VALUES (?, ?, ?, ?)').run(guardId, at, standing.state, standing.failMode);
  });
}

/** Ends every open span at the last heartbeat: nobody has been watching since. */
export function closeOpenSpans(db: Db): void {
  db.transaction(() => {
    const at = lastHeartbeat(db);
    for (const { id } of db.sql<{ id: string }>('SELECT guard_id AS id FROM open_spans').all()) {
      recordStanding(db, id, null, at);
    }
  });
}

/** A guard's spans in order, cut to the period. */
export function readSpans(db: Db, guardId: string, from: number, to: number): Span[] {
  const closed = closedSpans(db, guardId, { from, to });
  const open = openSpan(db, guardId, lastHeartbeat(db));
  const hasOpen = open && open.to > open.from;
  const spans = hasOpen ? closed.flatMap((span) => (span.to <= open.from ? span : outside(span, [open]))) : closed;
  if (hasOpen) spans.splice(spans.findLastIndex((span) => span.from < open.from) + 1, 0, open);
  return spans
    .map((span) =>
      span.from >= from && span.to <= to
        ? span
        : { ...span, from: Math.max(span.from, from), to: Math.min(span.to, to) },
    )
    .filter((span) => span.to > span.from);
}

/** Fills in history, but only time that no span covers yet. */
export function addPastSpans(db: Db, guardId: string, spans: Span[]): void {
  db.transaction(() => {
    for (const span of spans) {
      const whole = { ...span, from: Math.round(span.from), to: Math.round(span.to) };
      const open = openSpan(db, guardId, Infinity);
      const covered = [...closedSpans(db, guardId, whole), ...(open ? [open] : [])];
      for (const part of outside(whole, covered)) insertSpan(db, guardId, part);
    }
  });
}

/** The start of the oldest span of any guard. */
export function historyStart(db: Db): number | null {
  const oldest = db.sql<{ start: number | null }>(
    `SELECT min(start) AS start FROM (
       SELECT (SELECT min(start) FROM spans WHERE guard_id = guards.id) AS start FROM guards
       UNION ALL SELECT start FROM open_spans)`,
  );
  return oldest.get()?.start ?? null;
}

export function addMarker(db: Db, guardId: string, { at, kind, label }: Marker): void {
  db.sql('INSERT OR REPLACE INTO markers VALUES (?, ?, ?, ?)').run(guardId, Math.round(at), kind, label);
  db.sql('DELETE FROM markers WHERE guard_id = ? AND at < ?').run(guardId, at - KEPT_FOR);
}

/** The period's latest markers, oldest first. */
export function readMarkers(db: Db, guardId: string, from: number, to: number): Marker[] {
  return db
    .sql<Marker>(
      'SELECT at, kind, label FROM markers WHERE guard_id = ? AND at BETWEEN ? AND ? ORDER BY at DESC LIMIT ?',
    )
    .all(guardId, from, to, MOST_MARKERS)
    .reverse();
}

function openSpan(db: Db, guardId: string, until: number): Span | undefined {
  const row = db
    .sql<Standing & { from: number }>(
      'SELECT start AS "from", state, fail_mode AS failMode FROM open_spans WHERE guard_id = ?',
    )
    .get(guardId);
  return row && { from: row.from, to: until, state: row.state, failMode: row.failMode, origin: 'observed' };
}

/** The driver takes several times as long to hand over rows as `JSON.parse` takes to read them. */
function closedSpans(db: Db, guardId: string, { from, to }: Period): Span[] {
  const json = db
    .sql<string>(
      `SELECT json_group_array(json_array(start, stop, state, fail_mode, origin) ORDER BY start) FROM spans
       WHERE guard_id = @guardId AND start < @to AND stop > @from
         AND start >= coalesce((SELECT max(start) FROM spans WHERE guard_id = @guardId AND start <= @from), @from)`,
    )
    .pluck()
    .get({ guardId, from, to });
  const rows: [number, number, Span['state'], Span['failMode'], Span['origin']][] = JSON.parse(json ?? '[]');
  return rows.map((row) => ({ from: row[0], to: row[1], state: row[2], failMode: row[3], origin: row[4] }));
}

/** After the clock was set back, the same time is seen twice, and the later sighting replaces the earlier. */
function closeSpan(db: Db, guardId: string, span: Span): void {
  db.sql('DELETE FROM open_spans WHERE guard_id = ?').run(guardId);
  if (span.to <= span.from) return;
  for (const earlier of closedSpans(db, guardId, span)) {
    db.sql('DELETE FROM spans WHERE guard_id = ? AND start = ?').run(guardId, earlier.from);
    for (const part of outside(earlier, [span])) insertSpan(db, guardId, part);
  }
  insertSpan(db, guardId, span);
  db.sql('DELETE FROM spans WHERE guard_id = @guardId AND start < @expiry AND stop < @expiry').run({
    guardId,
    expiry: span.from - KEPT_FOR,
  });
}

function insertSpan(db: Db, guardId: string, { from, to, state, failMode, origin }: Span): void {
  db.sql('INSERT INTO spans VALUES (?, ?, ?, ?, ?, ?)').run(guardId, from, to, state, failMode, origin);
}

/** What is left of a span once the periods are cut out of it. */
function outside(span: Span, periods: Period[]): Span[] {
  let parts = [span];
  for (const period of periods) {
    parts = parts.flatMap((part) => [
      { ...part, to: Math.min(part.to, period.from) },
      { ...part, from: Math.max(part.from, period.to) },
    ]);
    parts = parts.filter((part) => part.to > part.from);
  }
  return parts.filter((part) => part.to > part.from);
}
