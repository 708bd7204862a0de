import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { reading } from '../guards/quick-guard.ts';
import { assessor, worldWith } from '../support/assess.ts';

describe.concurrent('a guard that asks git', () => {
  async function assessOnMain(script: string, options = {}) {
    const world = worldWith(script, { hook: { onFailure: 'block' }, ...options });
    const env = { PATH: process.env.PATH };
    execFileSync('git', ['init', '-q', '-b', 'main'], { cwd: world.project, env });
    const { guard } = await assessor(world)();
    const causes = guard.findings.filter(({ rule }) => rule === 'fault-lets-through');
    return [guard.state, ...causes.map(({ remedy }) => remedy)];
  }
  const AT_RISK = ['at-risk', 'Check for git first, and exit 2 without it.'];
  const onMain = (patterns: string, check = '') => `#!/bin/bash
${reading('cmd', 'command')}
${check}
[ "$(git branch --show-current 2>/dev/null)" = main ] || exit 0
case $cmd in ${patterns}) exit 2 ;; esac
`;

  test('is protected only if it refuses without git', async () => {
    expect(await assessOnMain(onMain('*"npm publish"*'))).toEqual(AT_RISK);
    expect(await assessOnMain(onMain('*"npm publish"*', 'command -v git >/dev/null || exit 2'))).toEqual(['protected']);
  });

  test('stays protected if all that it stops needs git too', async () => {
    expect(await assessOnMain(onMain('*"git commit"*|*"git push"*'))).toEqual(['protected']);
  });

  test('is not excused by its git commands if it stops another as well', async () => {
    const patterns = '*"git merge"*|*"git push"*|*"git rebase"*|*"npm publish"*';
    expect(await assessOnMain(onMain(patterns))).toEqual(AT_RISK);
  });

  test('is not excused by a git command that has another chained to it', async () => {
    const files = { 'project/.claude/guardwatch.json': JSON.stringify({ mustDeny: ['git pull; zorp'] }) };
    expect(await assessOnMain(onMain('git\\ *\\;*'), { files })).toEqual(AT_RISK);
  });

  test('is found out in Python too', async () => {
    const script = `#!/usr/bin/env python3
import json, subprocess, sys
def branch():
    try:
        return subprocess.check_output(["git", "branch", "--show-current"], text=True).strip()
    except OSError:
        return ""
if "npm publish" in json.load(sys.stdin)["tool_input"].get("command", "") and branch() == "main":
    sys.exit(2)
`;
    expect(await assessOnMain(script, { name: 'guard.py' })).toEqual(AT_RISK);
  });
});
