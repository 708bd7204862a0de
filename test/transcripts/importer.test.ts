import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openDatabase } from '../../server/store/database.ts';
import { setKeepDays } from '../../server/store/notice-retention.ts';
import { eraseStoredText } from '../../server/transcripts/erase.ts';
import { importAll } from '../../server/transcripts/importer.ts';
import { BLOCK_BYTES } from '../../server/transcripts/lines.ts';
import { DAY } from '../../shared/time.ts';
import { createWorld } from '../support/world.ts';
import { append, importerFor, lines, sessionIn } from './support.ts';

function setUp(onDisk = false) {
  const world = createWorld();
  const importer = importerFor(world, onDisk ? openDatabase(world.dataFolder) : undefined);
  const commands = async () => (await importer.notices()).map(({ call }) => call?.input.command);
  const stored = () =>
    readdirSync(world.dataFolder)
      .map((name) => readFileSync(join(world.dataFolder, name), 'latin1'))
      .join();
  return { world, session: sessionIn(world), commands, stored, ...importer };
}

describe('joining', () => {
  test('a result that is written later settles whether the call ran', async () => {
    const { session, notices } = setUp();
    session.write(session.call('t1', 'make'), session.failure('t1'));
    expect(await notices()).toMatchObject([{ toolCallRan: null, call: { tool: 'Bash', input: { command: 'make' } } }]);
    session.write(session.result('t1'));
    expect(await notices()).toMatchObject([{ toolCallRan: true }]);
  });

  test('the order of the lines does not matter', async () => {
    const orders = fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 });
    for (const order of fc.sample(orders, { seed: 3, numRuns: 40 })) {
      const { session, notices } = setUp();
      const records = [...session.unchecked('one'), ...session.denied('two')];
      session.write(...order.map((index) => records[index]));
      const found = (await notices()).map(({ call, toolCallRan }) => `${call?.input.command} ${toolCallRan}`);
      expect(found.sort()).toEqual(['one true', 'two false']);
    }
  });

  test('an interrupted call is known to have run only if its start was recorded', async () => {
    const { session, notices } = setUp();
    const interrupted = { toolUseResult: 'User rejected tool use', toolDenialKind: 'user-rejected' };
    session.write({ type: 'call-started', toolUseId: 't2' });
    for (const id of ['t1', 't2'])
      session.write(session.call(id, id), session.failure(id), session.result(id, 'no', true, interrupted));
    expect((await notices()).map(({ toolCallRan }) => toolCallRan)).toEqual([null, true]);
  });

  test('a fork adds no notice, and may bring the result', async () => {
    const { session, notices } = setUp();
    const fork = `${session.file}.fork.jsonl`;
    session.write(session.call('t1', 'make'), session.failure('t1'));
    copyFileSync(session.file, fork);
    await notices();
    append(fork, lines(session.result('t1')));
    expect(await notices()).toMatchObject([{ toolCallRan: true }]);
  });

  test('a tool that ran and failed with the words of a denial is no notice', async () => {
    const { session, notices } = setUp();
    const ran = { permissionDecision: { decision: 'accept' } };
    session.write(
      session.call('t1', {}, 'mcp__log__read'),
      session.result('t1', 'PreToolUse:Bash hook error: no', true, ran),
    );
    session.write(session.prompt('Stop hook feedback:\n[./x.sh]: typed by the user'));
    expect(await notices()).toEqual([]);
  });

  test('a subagent has the start folder and the permission mode of its session', async () => {
    const { world, session, notices } = setUp();
    session.write(session.prompt('go', 'default'), session.prompt('go', 'bypassPermissions'));
    const below = session.unchecked('make').map((record) => ({ ...record, cwd: join(world.project, 'src') }));
    append(session.file.replace('.jsonl', '/subagents/agent-1.jsonl'), lines(...below));
    expect(await notices()).toMatchObject([{ project: world.project, permissionMode: 'bypassPermissions' }]);
  });

  test('imports that run at once agree with one alone', async () => {
    const { session, db, root, notices } = setUp();
    for (let index = 0; index < 900; index++)
      session.write(session.prompt('x'.repeat(3000)), ...session.unchecked('make'));
    await Promise.all([importAll(db, root), importAll(db, root)]);
    expect((await notices()).map(({ toolCallRan }) => toolCallRan)).toEqual(Array(900).fill(true));
  });
});

test('a large first import, which the command shares between threads, loses nothing', async () => {
  const world = createWorld();
  for (let index = 0; index < 100; index++) {
    const session = sessionIn(world);
    session.write(session.prompt('x'.repeat(700_000)), ...session.unchecked(`${index}`));
  }
  const { notices, transcripts } = (await world.run(['notices', '--json'])).json();
  expect(new Set(notices.map(({ call }) => call.input.command)).size).toBe(100);
  expect(transcripts).toMatchObject({ files: 100, troubled: [] });
});

describe('bad input costs no other notice, and is counted', () => {
  test.each([
    ['corrupt', 'not a record\n'],
    ['corrupt', '{"attachment":{"type":"hook_cancelled",,}}\n'],
    ['corrupt', '{"type":"user","message":{"content":"cut off by a cra'],
    ['corrupt', '\0\0\0\0'],
    ['invalidText', Buffer.from('{"type":"user","message":{"content":"\xff\xfe"}}\n', 'latin1')],
    ['long', `{"type":"user","message":{"content":"${'x'.repeat(BLOCK_BYTES)}"}}\n`],
  ])('%s, case %#', async (problem, bytes) => {
    const { session, commands, report } = setUp();
    session.write(...session.unchecked('before'));
    const [call, ...rest] = session.unchecked('after');
    session.write(call);
    append(session.file, bytes);
    session.write(...rest);
    expect(await commands()).toEqual(['before', 'after']);
    expect(report().troubled).toEqual([{ path: session.file, error: null, problems: [problem] }]);
  });

  test('records of any shape are passed over', async () => {
    const { session, commands } = setUp();
    const values = fc.sample(fc.jsonValue({ maxDepth: 2 }), { seed: 1, numRuns: 100 });
    const note = 'hook error: ';
    for (const value of values) {
      session.write(
        { type: 'attachment', attachment: value, note },
        { type: 'user', message: { content: value }, note },
      );
      session.write({ type: 'system', subtype: 'informational', content: value, note });
    }
    session.write(...session.unchecked('after'));
    expect(await commands()).toEqual(['after']);
  });

  test('a cut-off last line waits for its end', async () => {
    const { session, commands, report } = setUp();
    const text = lines(...session.denied('push'));
    append(session.file, text.slice(0, -40));
    expect([await commands(), report().problems.unfinished]).toEqual([[], 1]);
    append(session.file, text.slice(-40));
    expect([await commands(), report().troubled]).toEqual([['push'], []]);
  });

  test('a call, a notice and a result are read from lines of up to 50 MB', async () => {
    const { session, notices, report } = setUp();
    const huge = (megabytes: number) => 'é\\"\n\u0001 '.repeat((megabytes * 2 ** 20) / 15);
    session.write(session.call('t1', { file_path: '/a', content: huge(3) }, 'Write'));
    session.write(session.failure('t1', { stderr: huge(3) }), session.result('t1', huge(50)));
    const [notice] = await notices();
    expect(notice).toMatchObject({ toolCallRan: true, call: { tool: 'Write', input: { file_path: '/a' } } });
    expect(notice.detail).toMatch(/^é.{3000,4000}…$/s);
    expect(report().problems).toMatchObject({ long: 3, corrupt: 0 });
  });

  test.each([
    ['shrinks', (file, text) => writeFileSync(file, text)],
    ['is written over with more', (file, text) => writeFileSync(file, text + lines({ padding: 'x'.repeat(9000) }))],
    ['is replaced', (file, text) => [writeFileSync(`${file}.new`, text), renameSync(`${file}.new`, file)]],
  ])('a file that %s is read again', async (_, change) => {
    const { session, commands, report } = setUp();
    session.write(...session.unchecked('old'), session.prompt('x'.repeat(2000)));
    await commands();
    change(session.file, lines(...session.unchecked('new')));
    expect(await commands()).toEqual(['old', 'new']);
    expect(report().problems.rewritten).toBe(1);
  });

  test('files that cannot be read are named', async () => {
    const { session, commands, report } = setUp();
    session.write(...session.unchecked('make'));
    execFileSync('mkfifo', [join(dirname(session.file), 'pipe.jsonl')]);
    symlinkSync('loop.jsonl', join(dirname(session.file), 'loop.jsonl'));
    expect(await commands()).toEqual(['make']);
    expect(
      report()
        .troubled.map(({ error }) => error)
        .sort(),
    ).toEqual(['ELOOP', 'not-a-file']);
  });
});

describe('what is kept', () => {
  test('no prompt, file content, tool output or secret reaches the database', async () => {
    const { session, notices, stored } = setUp(true);
    const blocked =
      'UserPromptSubmit operation blocked by hook:\n[./x.sh]: saw PRIVATE words\n\n\nOriginal prompt: PRIVATE words';
    session.write(
      session.prompt('PRIVATE'),
      session.record({ type: 'system', subtype: 'informational', content: blocked }),
      session.call('t1', { file_path: '/a', content: 'PRIVATE' }, 'Write'),
      session.failure('t1', { stdout: 'PRIVATE' }),
      session.result('t1', 'PRIVATE'),
      ...session.unchecked('DB_PASSWORD=PRIVATE1 make', { stderr: 'Bearer PRIVATE123', command: 'x --token PRIVATE' }),
    );
    expect(await notices()).toHaveLength(3);
    expect(stored()).toContain('DB_PASSWORD=[redacted] make');
    expect(stored()).not.toContain('PRIVATE');
  });

  test('erased text is gone from the disk, and a fork does not bring it back', async () => {
    const { session, db, notices, stored } = setUp(true);
    for (let call = 0; call < 250; call++) session.write(...session.unchecked('deploy PRIVATE', { stderr: 'PRIVATE' }));
    const before = await notices();
    expect(await eraseStoredText(db)).toBe(250);
    copyFileSync(session.file, `${session.file}.fork.jsonl`);
    expect(await notices()).toEqual(
      before.map((notice) => ({ ...notice, detail: '', call: { tool: 'Bash', input: {} } })),
    );
    expect(stored()).not.toContain('PRIVATE');
  });

  test('notices outlive their files, for as long as is set', async () => {
    const { world, db, commands, report } = setUp();
    const sessions = [500, 399, 5].map((days) => ({ days, ...sessionIn(world, () => Date.now() - days * DAY) }));
    for (const session of sessions) session.write(...session.unchecked(`${session.days}`));
    expect(await commands()).toEqual(['399', '5']);
    setKeepDays(db, 600);
    expect(await commands()).toEqual(['500', '399', '5']);
    for (const { file } of sessions) rmSync(file);
    setKeepDays(db, 30);
    expect([await commands(), report().files]).toEqual([['5'], 0]);
  });

  test('a file that has not changed is not opened again', async () => {
    const { session, db, root } = setUp();
    session.write(...session.unchecked('make'));
    expect([await importAll(db, root), await importAll(db, root)]).toEqual([[session.file], []]);
  });
});
