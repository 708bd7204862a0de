// Writes transcripts with the make-up of real ones: a long tail of sizes, bulky prompt snapshots, source code in results.
import { closeSync, mkdirSync, openSync, readdirSync, readFileSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { transcriptFolderName } from '../../server/claude/transcript-heads.ts';
import { DAY } from '../../shared/time.ts';
import { threeGuards } from '../support/guards.ts';
import type { World } from '../support/world.ts';
import { lines, recordsOf } from '../transcripts/support.ts';

const PROJECTS = 30;
const CALLS_PER_NOTICE = 30;

/** A recorded reply, for its many keys. */
const REPLY = readFileSync(
  join(
    import.meta.dirname,
    '../transcripts/samples/2.1.358/timeout/projects/-home-dev-shop/d2b37698-2a7b-4b17-b12e-9614fc39b901.jsonl',
  ),
  'utf8',
)
  .split('\n', 10)
  .map((line) => JSON.parse(line || '{}'))
  .find(({ type }) => type === 'assistant');

/** A library's declarations and comments stand in for what is read in a session, the word "hook" included. */
function corpus() {
  const folder = join(import.meta.dirname, '../../node_modules/@types/node');
  const names = readdirSync(folder).filter((name) => name.endsWith('.d.ts'));
  return names.map((name) => readFileSync(join(folder, name), 'utf8')).join('');
}

/** Returns how many notices and files it wrote. */
export function writeTranscriptTree(world: World, bytes: number) {
  const source = corpus();
  let state = 1;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const text = (length: number) => source.substr(Math.floor(random() * (source.length - length)), length);
  const written = { notices: 0, files: 0, bytes: 0 };

  for (let index = 0; index < PROJECTS; index++) {
    for (const [name, spec] of Object.entries(threeGuards()))
      world.write(name.replace('project', `work/p${index}`), spec);
  }

  function turn(session: ReturnType<typeof recordsOf>, id: string) {
    const reply = (content: object) => {
      const message = { ...REPLY.message, id: `msg_${id}`, content: [content] };
      return session.record({ ...REPLY, message, requestId: `req_${id}` });
    };
    const output = text(random() < 0.1 ? random() * 30_000 : random() * 2500);
    const opening = [
      ...(random() < 0.15 ? [session.prompt(text(300), 'bypassPermissions')] : []),
      reply({ type: 'text', text: text(400) }),
      reply({
        type: 'tool_use',
        id,
        name: 'Bash',
        input: { command: `npm test -- ${id}`, description: 'Run the tests' },
      }),
    ];
    const result = session.result(id, output, false, { toolUseResult: { stdout: output, stderr: '' } });
    if (random() > 1 / CALLS_PER_NOTICE) return [...opening, result];
    written.notices++;
    const kind = random();
    if (kind < 0.3) return [...opening, session.denial(id)];
    return [...opening, kind < 0.4 ? session.timeout(id) : session.failure(id), result];
  }

  while (written.bytes < bytes) {
    const project = world.path(`work/p${Math.floor(random() ** 2 * PROJECTS)}`);
    let now = Date.now() - (1 + random() * 30) * DAY;
    const session = recordsOf(project, () => (now += 1000));
    const name = random() < 0.3 ? `${session.sessionId}/subagents/agent-${written.files}` : session.sessionId;
    const file = world.path('home/.claude/projects', transcriptFolderName(project), `${name}.jsonl`);
    mkdirSync(dirname(file), { recursive: true });
    const descriptor = openSync(file, 'w');
    const snapshot = session.record({
      type: 'attachment',
      attachment: { type: 'prompt_snapshot', text: text(100_000) },
    });
    const size = 120_000 + random() ** 8 * 4_000_000;
    let length = writeSync(descriptor, lines(session.prompt(text(300)), snapshot));
    while (length < size)
      length += writeSync(descriptor, lines(...turn(session, `toolu_01${written.files}x${length}`)));
    closeSync(descriptor);
    written.bytes += length;
    written.files++;
  }
  return written;
}
