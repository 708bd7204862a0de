import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { walker } from '../../server/watch/trail.ts';
import { scratchFolder } from '../support/scratch.ts';

const name = fc.constantFrom('a', 'b', 'c');
const path = fc.array(fc.oneof(name, name, name, fc.constant('..')), { minLength: 1, maxLength: 3 });
const node = fc.record({
  at: fc.array(name, { minLength: 1, maxLength: 2 }),
  kind: fc.constantFrom('folder', 'folder', 'file', 'link', 'absolute link'),
  to: path,
});

function outcome(look: () => string) {
  try {
    return look();
  } catch (error) {
    return (error as NodeJS.ErrnoException).code;
  }
}

test('a walk ends where the system says, or with the same error, whatever the links', () => {
  const property = fc.property(
    fc.array(node, { maxLength: 10 }),
    fc.array(path, { minLength: 5 }),
    (nodes, targets) => {
      const root = scratchFolder();
      for (const { at, kind, to } of nodes) {
        const place = join(root, ...at);
        outcome(() => {
          if (kind === 'folder') mkdirSync(place);
          else if (kind === 'file') writeFileSync(place, '', { flag: 'wx' });
          else symlinkSync(kind === 'link' ? to.join('/') : [root, ...to].join('/'), place);
          return place;
        });
      }
      for (const target of targets.map((names) => [root, ...names].join('/'))) {
        const { realPath, end } = walker()(target);
        expect(end.error ?? realPath).toBe(outcome(() => realpathSync.native(target)));
      }
    },
  );
  fc.assert(property, { seed: 2, numRuns: 150 });
});

test('a name that no file can have is an error, not a crash', () => {
  expect(walker()(`${scratchFolder()}/a\0b`).end.stats).toBeUndefined();
  expect(walker()(`${scratchFolder()}/${'x'.repeat(5000)}`).end.error).toBe('ENAMETOOLONG');
});
