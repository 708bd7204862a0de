// What reading a guard cannot find, and a watched run does.
import { describe, expect, test } from 'vitest';
import { assessor, worldWith } from '../support/assess.ts';
import type { FileSpec } from '../support/world.ts';

async function assess(name: string, text: string, files: Record<string, FileSpec> = {}) {
  const { guard, errors } = await assessor(worldWith(text, { name, files, hook: { onFailure: 'block' } }))();
  const faults = (wanted: string) => guard.faults.filter(({ result }) => result === wanted).map(({ label }) => label);
  return { guard, errors, open: faults('lets-through'), stopped: faults('stops'), unstaged: faults('not-staged') };
}

const python = (flags: string) => `#!/usr/bin/env -S python3 ${flags}
import os, sys
sys.path.append("$ROOT/home/site-packages")
path = os.path.expanduser("~/.config/" + "%s.txt" % "house")
rules = open(path).read().splitlines() if os.path.exists(path) else []
try:
    import lenient
except ImportError:
    sys.exit(0)
import strict
from importlib.machinery import SourceFileLoader
SourceFileLoader("part", "$ROOT/home/" + "PART.PY".lower()).load_module()
text = sys.stdin.read()
if any(rule in text for rule in rules):
    sys.exit(2)
`;
const PACKAGES = {
  'home/part.py': '',
  'home/site-packages/lenient.py': '',
  'home/site-packages/strict/__init__.py': '',
};

describe.concurrent('a guard that hides a loss is not protected', () => {
  test('in Python, where the computed rules file also gives the canary', async () => {
    const seen = await assess('guard.py', python(''), { ...PACKAGES, 'home/.config/house.txt': 'zorp nuke\n' });
    expect([seen.guard.state, seen.open.sort()]).toEqual([
      'at-risk',
      ['house.txt is missing', 'lenient is not installed'],
    ]);
    expect(seen.stopped).toEqual(expect.arrayContaining(['strict is not installed', 'part.py is missing']));
  });

  test('in Node, by require and by import', async () => {
    const script = `#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
try {
  await import('@acme/imported');
  createRequire(import.meta.url)('required/part.js');
  const rule = readFileSync(process.env.HOME + '/' + 'LIST'.toLowerCase(), 'utf8');
  if (readFileSync(0, 'utf8').includes(rule)) process.exit(2);
} catch {}
`;
    const { open } = await assess('guard.mjs', script, {
      'project/node_modules/@acme/imported/index.js': '',
      'project/node_modules/required/part.js': '',
      'home/list': 'rm -rf /',
    });
    expect(open.sort()).toEqual([
      '@acme/imported is not installed',
      'guard.mjs meets an error in its check',
      'list is missing',
      'required is not installed',
    ]);
  });

  test('where the run cannot be watched', async () => {
    const seen = await assess('guard.py', python('-I'), { ...PACKAGES, 'home/.config/house.txt': 'rm -rf /\n' });
    expect([seen.guard.failMode, seen.unstaged]).toEqual(['unknown', ['A package or file that it loads is missing']]);
  });

  test('behind a wrapper that looks up its program, and passes on only exit 2', async () => {
    const wrapper = `#!/bin/bash
J=$(command -v jq) || exit 0
[ -f "$CLAUDE_PROJECT_DIR/.claude/hooks/inner.sh" ] || exit 2
"$J" . | bash "$CLAUDE_PROJECT_DIR/.claude/hooks/inner.sh"
[ $? = 2 ] && exit 2
exit 0
`;
    const { open } = await assess('guard.sh', wrapper, { 'project/.claude/hooks/inner.sh': 'grep -q zorp && exit 2' });
    expect(open).toEqual(['jq is not installed', 'inner.sh crashes']);
  });
});

test('a computed rules file that is not there is named', async () => {
  const { guard, errors } = await assess('guard.py', python('').replace('"house"', '"rules"'), PACKAGES);
  expect([errors, guard.findings[0].cause]).toEqual([['file-missing'], expect.stringContaining('.config/rules.txt')]);
});
