import type { Marker, Span } from '../../shared/status.ts';
import { DAY } from '../../shared/time.ts';
import type { Db } from './database.ts';
import { getPreference, setPreference } from './preferences.ts';

export type Standing = Pick<Span, 'state' | 'failMode'>;
type Period = Pick<Span, 'from' | 'to'>;

const KEPT_FOR = 400 * DAY;
const MOST_MARKERS = 200;
const HISTORY_START = 'history-start';

/** The last moment at which the daemon is known to have been watching. */
export function lastHeartbeat(db: Db): number {
  return getPreference<number>(db, 'heartbeat') ?? 0;
}

export function storeHeartbeat(db: Db, at: number): void {
  setPreference(db, 'heartbeat', at);
}

/** Records how a guard stands from `at` on. Null starts a gap. */
export function recordStanding(db: Db, guardId: string, standing: Standing | null, at: number): void {
  const running = db
    .sql<Standing>('SELECT state, fail_mode AS failMode FROM open_spans WHERE guard_id = ? AND stop IS NULL')
    .get(guardId);
  if (running?.state === standing?.state && running?.failMode === standing?.failMode) return;
  db.transaction(() => {
    const open = openSpan(db, guardId, at);
    if (open) closeSpan(db, guardId, open);
    if (!standing) return;
    db.sql('INSERT INTO open_spans VALUES (?, ?, ?, ?, NULL)').run(guardId, at, standing.state, standing.failMode);
    noteStart(db, at);
  });
}

/** Ends every open span at the last heartbeat: nobody has been watching since. */
export function closeOpenSpans(db: Db): void {
  db.sql('UPDATE open_spans SET stop = ? WHERE stop IS NULL').run(lastHeartbeat(db));
}

/** A guard's spans in order, cut to the period. */
export function readSpans(db: Db, guardId: string, from: number, to: number): Span[] {
  const spans = closedSpans(db, guardId, { from, to });
  const open = openSpan(db, guardId, lastHeartbeat(db));
  const ordered = open && Math.min(open.to, to) > Math.max(open.from, from) ? overlaid(spans, open) : spans;
  const [first, last] = [ordered[0], ordered.at(-1)];
  if (first) first.from = Math.max(first.from, from);
  if (last) last.to = Math.min(last.to, to);
  return ordered.filter((span) => span.to > span.from);
}

/** The same, overlaid with each time that one of the others was broken. Outages that start within `stepMs` are joined. */
export function readSpansWithOutages(
  db: Db,
  [guardId = '', ...others]: string[],
  period: Period,
  stepMs: number,
): Span[] {
  const outages = db.sql<Span>(
    `SELECT max(min(start), @from) AS "from", min(max(stop), @to) AS "to", state, fail_mode AS failMode, origin FROM (
       SELECT * FROM spans UNION ALL SELECT guard_id, start, coalesce(stop, @heartbeat), state, fail_mode, 'observed' FROM open_spans)
     WHERE guard_id IN (SELECT value FROM json_each(@others)) AND state IN ('locked-out', 'unguarded')
       AND start < @to AND stop > @from AND stop > start
     GROUP BY state, CAST(start / @stepMs AS INTEGER) ORDER BY state`,
  );
  const own = readSpans(db, guardId, period.from, period.to);
  if (others.length === 0) return own;
  const found = outages.all({ ...period, stepMs, others: JSON.stringify(others), heartbeat: lastHeartbeat(db) });
  const ownWorst = own.filter(({ state }) => state === 'unguarded');
  return found
    .flatMap((outage) => (outage.state === 'unguarded' ? outage : outside(outage, ownWorst)))
    .reduce(overlaid, own);
}

function overlaid(spans: Span[], top: Span): Span[] {
  const untouched = spans.findLastIndex((span) => span.to <= top.from) + 1;
  const covered = spans.slice(untouched, spans.findLastIndex((span) => span.from < top.to) + 1);
  const parts = [top, ...covered.flatMap((span) => outside(span, [top]))].sort((a, b) => a.from - b.from);
  return spans.toSpliced(untouched, covered.length, ...parts);
}

/** Fills in history, but only time that no span covers yet. */
export function addPastSpans(db: Db, guardId: string, spans: Span[]): void {
  db.transaction(() => {
    for (const span of spans) {
      const whole = { ...span, from: Math.round(span.from), to: Math.round(span.to) };
      const open = openSpan(db, guardId, Infinity);
      const covered = [...closedSpans(db, guardId, whole), ...(open ? [open] : [])];
      for (const part of outside(whole, covered)) insertSpan(db, guardId, part);
      noteStart(db, whole.from);
    }
  });
}

/** The start of the oldest span of any guard. */
export function historyStart(db: Db): number | null {
  const start = getPreference<number>(db, HISTORY_START);
  return start === undefined ? null : Math.max(start, lastHeartbeat(db) - KEPT_FOR);
}

function noteStart(db: Db, at: number): void {
  if (at < (getPreference<number>(db, HISTORY_START) ?? Infinity)) setPreference(db, HISTORY_START, at);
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
  return db
    .sql<Span>(
      `SELECT start AS "from", coalesce(stop, ?) AS "to", state, fail_mode AS failMode, 'observed' AS origin
       FROM open_spans WHERE guard_id = ?`,
    )
    .get(until, guardId);
}

/** Read as one JSON list for each column, which is several times as fast as having the driver hand over rows. */
function closedSpans(db: Db, guardId: string, { from, to }: Period): Span[] {
  const json = db
    .sql<string>(
      `SELECT json_array(json_group_array(start), json_group_array(stop), json_group_array(state),
         json_group_array(fail_mode), json_group_array(origin))
       FROM (
         SELECT * FROM spans
         WHERE guard_id = @guardId AND start < @to AND stop > @from
           AND start >= coalesce((SELECT max(start) FROM spans WHERE guard_id = @guardId AND start <= @from), @from)
         ORDER BY start)`,
    )
    .pluck()
    .get({ guardId, from, to }) as string;
  const [starts, stops, states, failModes, origins] = JSON.parse(json);
  return starts.map((start: number, row: number) => ({
    from: start,
    to: stops[row],
    state: states[row],
    failMode: failModes[row],
    origin: origins[row],
  }));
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
  for (const period of periods.filter(({ from, to }) => to > from)) {
    parts = parts.flatMap((part) => [
      { ...part, to: Math.min(part.to, period.from) },
      { ...part, from: Math.max(part.from, period.to) },
    ]);
    parts = parts.filter((part) => part.to > part.from);
  }
  return parts.filter((part) => part.to > part.from);
}
