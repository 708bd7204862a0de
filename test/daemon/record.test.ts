import { expect, test } from 'vitest';
import { record } from '../../server/daemon/record.ts';
import type { Sighting } from '../../server/daemon/view.ts';
import { openScratchDatabase } from '../../server/store/database.ts';
import { readMarkers, readSpans, storeHeartbeat } from '../../server/store/history.ts';

function createRecorder() {
  const db = openScratchDatabase();
  function see(at: number, { hash = 'one', ...changes }: Record<string, unknown>) {
    const usual = { id: 'g', state: 'protected', failMode: 'closed', probing: false, entry: '{}' };
    const guards = [{ ...usual, place: { file: '/p/settings.json' }, files: ['/p/guard.sh'], ...changes }];
    const lastSeen = { guards, files: { '/p/guard.sh': { realPath: '/p/guard.sh', hash } } };
    const view = { folder: '/p', assessment: { guards }, moves: [] };
    record(db, { view, lastSeen, unobserved: new Set() } as Sighting, null, at);
    storeHeartbeat(db, at);
  }
  const spans = () => readSpans(db, 'g', 0, Infinity).map(({ from, to, state }) => `${from}-${to} ${state}`);
  return { see, spans, markers: () => readMarkers(db, 'g', 0, Infinity) };
}

test('the wait for a probe after an edit is neither green nor a gap', () => {
  const { see, spans } = createRecorder();
  see(0, {});
  see(1000, { state: 'unproven', probing: true });
  see(1400, {});
  see(9000, {});
  expect(spans()).toEqual(['0-1000 protected', '1000-1400 unproven', '1400-9000 protected']);
});

test('an edit to the entry or the script is marked once', () => {
  const { see, markers } = createRecorder();
  see(0, {});
  see(10, { hash: 'two' });
  see(20, { hash: 'two', entry: '{"timeout": 5}' });
  see(30, { hash: 'two', entry: '{"timeout": 5}' });
  expect(markers()).toEqual([
    { at: 10, kind: 'script-edit', label: 'guard.sh was edited' },
    { at: 20, kind: 'settings-edit', label: 'Its entry in settings.json was edited' },
  ]);
});
