import { rmSync } from 'node:fs';
import { test } from 'vitest';
import { assessOnce } from '../../server/guards/assess-once.ts';
import { currentEvidence } from '../../server/guards/examine.ts';
import { assessor, worldWith } from '../support/assess.ts';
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

const SHELL_SCRIPT = `#!/bin/bash
input=$(cat)
[ -e "$CLAUDE_PROJECT_DIR/switches/$(echo strict)" ] || exit 0
[[ $input == *"push --force"* ]] && exit 2
exit 0
`;

test('a file whose path a shell script computes is watched for its loss, not for what is written to it', async (context) => {
  const world = worldWith(SHELL_SCRIPT, { files: { 'project/switches/strict': '' } });
  const { workbench } = assessor(world);
  const [{ inventory }] = await assessOnce(workbench, world.machine, [world.project], { probe: true });
  world.write('project/switches/strict', 'a line');
  context.expect(currentEvidence(workbench.db, inventory.subjects[0], Date.now())).not.toBeNull();

  const daemon = await runDaemon(context, world);
  await daemon.until((status) => status.guards[0]?.state === 'at-risk');
  rmSync(world.path('project/switches/strict'));
  await daemon.until((status) => status.guards[0].state !== 'at-risk');
  world.write('project/switches/strict', '');
  await daemon.until((status) => status.guards[0].state === 'at-risk');
});
