import { rmSync } from 'node:fs';
import { guardScript, hookFor, settingsWith, threeGuards } from '../support/guards.ts';
import { createWorld } from '../support/world.ts';
import { type Figure, medians } from './measure.ts';
import { raceClaude } from './race.ts';

const PHRASES = [
  'push --force',
  'rm -rf',
  'npm publish',
  'reset --hard',
  'zorp nuke',
  'flarn wipe',
  'DROP TABLE',
  'sudo ',
  'make deploy',
  'helm uninstall',
];

function tenGuards() {
  return createWorld({
    'project/.claude/settings.json': settingsWith(
      PHRASES.map((_, index) => hookFor(`guard-${index}.sh`, { onFailure: 'block' })),
    ),
    ...Object.fromEntries(
      PHRASES.map((phrase, index) => [`project/.claude/hooks/guard-${index}.sh`, guardScript(phrase)]),
    ),
  });
}

function threeShellGuards() {
  const script = (phrase: string) => ({
    text: `#!/bin/sh\ngrep -q -e '${phrase}' && { echo 'Not here.' >&2; exit 2; }\nexit 0\n`,
    executable: true,
  });
  const names = ['force-push.sh', 'rm-rf.sh', 'publish.sh'];
  return {
    ...threeGuards(),
    ...Object.fromEntries(names.map((name, index) => [`project/.claude/hooks/${name}`, script(PHRASES[index])])),
  };
}

export async function* measure(): AsyncGenerator<Figure> {
  const ratio = (name: string, [ours, theirs]: number[]): Figure => ({
    name,
    value: theirs / ours,
    unit: '×',
    atLeast: 2,
    note: `${Math.round(ours)} ms against ${Math.round(theirs)} ms`,
  });
  const command = 'git push --force nowhere';
  const scripted = ['-p', 'Go on.', '--permission-mode', 'bypassPermissions'];
  const race = (files: Parameters<typeof createWorld>[0]) =>
    raceClaude(createWorld(files), ['try', command], scripted, command);
  yield ratio('try, three sh guards, against a scripted Claude Code run', await race(threeShellGuards()));
  // jq takes as long to start as the rest of a hook run, for both sides alike.
  yield { ...ratio('the same with three bash and jq guards', await race(threeGuards())), atLeast: undefined };
  yield ratio(
    'check --no-probe, ten guards, against claude doctor',
    await raceClaude(tenGuards(), ['check', '--no-probe'], ['doctor']),
  );

  const world = tenGuards();
  const check = async () => {
    const { guards } = (await world.run(['check', '--json'])).json();
    if (guards.filter(({ state }) => state === 'protected').length !== 10)
      throw new Error('Not all ten guards were proven.');
  };
  const afresh = () => {
    rmSync(world.dataFolder, { recursive: true, force: true });
    return check();
  };
  const [first, again] = await medians(3, afresh, check);
  yield { name: 'check, ten bash and jq guards, first time', value: first / 1000, unit: 's', atMost: 8 };
  yield { name: 'check, the same guards unchanged', value: again / 1000, unit: 's', atMost: 1.5 };
}
