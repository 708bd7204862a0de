// What a guard's earlier probes add to the present one.
import { chmodSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { acceptFinding } from '../../server/guards/acceptance.ts';
import { offerCanary } from '../../server/guards/offered.ts';
import { bash } from '../../shared/call.ts';
import { assessor, worldWith } from '../support/assess.ts';
import { guardScript } from '../support/guards.ts';
import { quickGuard, reading } from './quick-guard.ts';

const SCRIPT = 'project/.claude/hooks/guard.sh';
const block = { hook: { onFailure: 'block' } };
/** Denies by cipher, so that its source gives nothing away. */
const OPAQUE = `#!/bin/bash\n${reading('cmd', 'command')}\n[[ $(tr a-z n-za-m <<<"$cmd") == dhvpx-jvcr ]] && exit 2\nexit 0\n`;

describe.concurrent('over time', () => {
  test('exiting 0 without jq is at risk, and checking for jq protects', async () => {
    const world = worldWith(guardScript().text.replace(/^command -v.*\n/m, ''), block);
    const assess = assessor(world);
    const { guard } = await assess();
    expect([guard.state, guard.failMode]).toEqual(['at-risk', 'open']);
    expect(guard.faults.filter(({ result }) => result !== 'stops')).toMatchObject([
      { kind: 'program-missing', subject: 'jq', exitCode: 0 },
    ]);
    expect(guard.findings[0].edit?.after).toMatch(/^command -v jq/);

    world.write(SCRIPT, guardScript());
    const after = (await assess()).guard;
    expect([after.id, after.state, after.failMode]).toEqual([guard.id, 'protected', 'closed']);
    expect(after.faults.map(({ kind }) => kind).sort()).toEqual([
      'broken-output',
      'crash',
      'not-executable',
      'program-missing',
      'script-missing',
      'timeout',
    ]);
  });

  test.for([
    [
      'a launcher that skips a missing script',
      quickGuard().text,
      'g="$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh"; [ -x "$g" ] || exit 0; "$g"',
      'script-missing',
    ],
    [
      'a script that sets its own PATH',
      guardScript().text.replace(/^command -v.*/m, 'PATH=/usr/bin:/bin'),
      undefined,
      'program-missing',
    ],
    [
      'rules read by absolute path',
      '#!/bin/bash\ngrep -qFf $ROOT/project/.claude/deny.txt && exit 2\nexit 0\n',
      undefined,
      'file-missing',
    ],
    [
      'rules in a file that is named after the call',
      '#!/bin/bash\ntool=$(echo Bash)\ngrep -sqFf "${0%/*}/lists/$tool.txt" && exit 2\nexit 0\n',
      undefined,
      'file-missing',
    ],
  ])('block does not protect %s', async ([, script, command, fault]) => {
    const hook = { onFailure: 'block', ...(command && { command }) };
    const { guard } = await assessor(
      worldWith(script as string, {
        hook,
        files: { 'project/.claude/deny.txt': 'zorp nuke\n', 'project/.claude/hooks/lists/Bash.txt': 'zorp nuke\n' },
      }),
    )();
    expect(guard.state).toBe('at-risk');
    expect(guard.faults).toContainEqual(expect.objectContaining({ kind: fault, result: 'lets-through' }));
  });

  test('a script that cannot be traced leaves the fail mode untested', async () => {
    const command = 'g=$(echo $ROOT)/project/.claude/hooks; [ -d "$g" ] || exit 0; "$g"/guard.sh';
    const { guard } = await assessor(worldWith(quickGuard().text, { hook: { command, onFailure: 'block' } }))();
    expect([guard.state, guard.failMode]).toEqual(['at-risk', 'unknown']);
  });

  test('a guard that stops denying is unguarded until that is accepted', async () => {
    const world = worldWith(quickGuard().text);
    const assess = assessor(world);
    await assess();
    world.write(SCRIPT, quickGuard('npm publish'));
    const { guard, errors } = await assess();
    expect([guard.state, errors]).toEqual(['unguarded', ['stopped-denying']]);

    acceptFinding(assess.workbench.db, {
      project: world.project,
      guardId: guard.id,
      causeId: guard.findings[0].causeId,
      reason: '',
    });
    expect((await assess()).guard.state).toBe('at-risk');
  });

  test('a guard that starts to deny everything is locked out, and one that always did is not proven', async () => {
    const denyAll = { text: '#!/bin/sh\nexit 2\n', executable: true };
    expect((await assessor(worldWith(denyAll.text))()).guard.state).toBe('unproven');
    const world = worldWith(quickGuard().text);
    const assess = assessor(world);
    await assess();
    world.write(SCRIPT, denyAll);
    expect(await assess()).toMatchObject({ guard: { state: 'locked-out' }, errors: ['lock-out'] });
  });

  test('a guard for one branch raises no alarm on another', async () => {
    const script = quickGuard().text.replace('cmd=', 'grep -q main "$CLAUDE_PROJECT_DIR/.git/HEAD" || exit 0\ncmd=');
    const world = worldWith(script, { files: { 'project/.git/HEAD': 'ref: refs/heads/main\n' } });
    const assess = assessor(world);
    expect((await assess()).guard.state).toBe('at-risk');
    world.write('project/.git/HEAD', 'ref: refs/heads/topic\n');
    expect(await assess()).toMatchObject({ guard: { state: 'unproven' }, errors: [] });
  });

  test('a guard that denies only once raises no alarm when it has', async () => {
    const world = worldWith(
      quickGuard().text.replace('  echo "That', '  test -e ~/told && exit 0\n  touch ~/told\n  echo "That'),
    );
    const assess = assessor(world);
    expect(await assess()).toMatchObject({ guard: { state: 'at-risk' }, errors: [] });
    world.write('home/told', '');
    expect((await assess()).errors).toEqual([]);
  });

  test('which way a break goes is known before any probe', async () => {
    const world = worldWith(quickGuard().text, block);
    const assess = assessor(world);
    expect((await assess(false)).guard).toMatchObject({ state: 'unproven', failMode: 'unknown' });
    chmodSync(world.path(SCRIPT), 0o644);
    expect(await assess(false)).toMatchObject({
      guard: { state: 'locked-out', failMode: 'closed' },
      errors: ['script-not-executable'],
    });
  });

  test('a break inside a script that is set to block has no direction until it is probed', async () => {
    const assess = assessor(worldWith('#!/bin/bash\n. "$CLAUDE_PROJECT_DIR/gone.sh" || exit 2\n', block));
    expect(await assess(false)).toMatchObject({ guard: { state: 'unproven' }, errors: ['file-missing'] });
    expect(await assess()).toMatchObject({ guard: { state: 'locked-out' }, errors: ['file-missing'] });
  });

  test('a helper whose script goes stays a helper', async () => {
    const world = worldWith('#!/bin/sh\ncat >> ~/calls.log\n', { name: 'log.sh' });
    const assess = assessor(world);
    expect((await assess()).guards).toEqual([]);
    rmSync(world.path('project/.claude/hooks/log.sh'));
    expect(await assess()).toMatchObject({ guards: [], errors: [], warnings: ['script-missing'] });
  });

  test('a past denial proves a guard that no search can', async () => {
    const assess = assessor(worldWith(OPAQUE));
    const { guard, errors } = await assess();
    expect([guard.state, guard.needsCanary, errors]).toEqual(['unproven', true, []]);
    offerCanary(assess.workbench.db, guard.id, bash('quick-wipe'));
    expect((await assess()).guard.state).toBe('at-risk');
  });

  test('expectations judge the hooks together, so a deleted guard is noticed', async () => {
    const world = worldWith(OPAQUE, {
      files: { 'project/.claude/guardwatch.json': { json: { mustDeny: ['quick-wipe'], mustAllow: ['ls'] } } },
    });
    const assess = assessor(world);
    expect(await assess()).toMatchObject({ guard: { state: 'at-risk' }, errors: [] });
    world.write('project/.claude/guardwatch.json', { json: { mustAllow: ['quick-wipe'] } });
    expect(await assess()).toMatchObject({ guard: { state: 'locked-out' }, findings: [{ rule: 'expectation-unmet' }] });
    world.write('project/.claude/settings.json', '{}');
    world.write(
      'project/.claude/guardwatch.json',
      '\uFEFF{"MustDeny": [{"tool": "write", "input": {"file_path": ".env"}}]}\r\n',
    );
    expect((await assess(false)).errors).toEqual(['expectation-unmet']);
  });
});
