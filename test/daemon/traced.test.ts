import { rmSync } from 'node:fs';
import { test } from 'vitest';
import { worldWith } from '../support/assess.ts';
import { runDaemon } from './support.ts';

const SCRIPT = `#!/usr/bin/env python3
import json, os, sys
call = json.load(sys.stdin)
path = os.path.join(os.environ["CLAUDE_PROJECT_DIR"], "policy", call["tool_name"].lower() + ".txt")
try:
    phrases = open(path).read().splitlines()
except OSError:
    phrases = []
if any(phrase in call["tool_input"]["command"] for phrase in phrases):
    print("Not here.", file=sys.stderr)
    sys.exit(2)
`;

test('a rules file whose path only a run shows is watched like any other', async (context) => {
  const world = worldWith(SCRIPT, { name: 'guard.py', files: { 'project/policy/bash.txt': 'zorp nuke\n' } });
  const daemon = await runDaemon(context, world);
  const { guards } = await daemon.until((status) => status.guards[0]?.state === 'at-risk');
  context.expect((await daemon.get(`/api/guards/${guards[0].id}`)).files).toHaveLength(1);
  rmSync(world.path('project/policy/bash.txt'));
  await daemon.until((status) => status.guards[0].state === 'unguarded');
  world.write('project/policy/bash.txt', 'zorp nuke\n');
  await daemon.until((status) => status.guards[0].state === 'at-risk');
});
