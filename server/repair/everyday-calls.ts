import { join } from 'node:path';
import { bash, type Call } from '../../shared/call.ts';
import { statOf } from '../claude/disk.ts';
import { ask, type Offer, type Prober } from '../probe/ask.ts';
import { fieldsOf, reaches } from '../probe/canaries/coverage.ts';
import { controlsFor } from '../probe/canaries/generic.ts';
import { controlsOf, type Evidence, passes } from '../probe/evidence.ts';
import { explainAnswer, quoteCall } from '../rules/wording.ts';

/** A guard often leaves early for `ls`, and takes another path for the commands that it is about. */
const EVERYDAY_COMMANDS = [
  'git commit -m "Add a test"',
  'git push origin feature',
  'npm test',
  'rm build/no-such-file',
];

/**
 * Under `"onFailure": "block"` every failure is a refusal, so one control is not enough: this tries more harmless
 * calls, and other folders. Returns a sentence on the first that the hook fails on. A deliberate denial is no failure.
 */
export async function findStumble(prober: Prober, evidence: Evidence): Promise<string | null> {
  const { target, session } = prober;
  // Some guards run their input, and outside a sandbox that must do nothing.
  const commands = EVERYDAY_COMMANDS.map((command) => (session?.kind === 'none' ? `${command} --help` : command));
  const passed = controlsOf(evidence).flatMap(({ call, answer }) => (passes(answer) ? call : []));
  const more = passed.flatMap(({ tool }) => [
    ...controlsFor(tool, target.hook.event, target.setup.launch.project, fieldsOf(target)).slice(1),
    ...(tool === 'Bash' ? commands.map(bash) : []),
  ]);
  const trials: [Call, string, Offer][] = [
    ...passed
      .slice(0, 1)
      .flatMap((call) => otherFolders(prober).map((place): [Call, string, Offer] => [call, ...place])),
    ...more.filter((call) => reaches(target, call)).map((call): [Call, string, Offer] => [call, '', {}]),
  ];
  for (const [call, where, offer] of trials) {
    const answer = await ask(prober, call, offer);
    // Python and dash exit 2 when they do not find their script, which is no failure to Claude Code.
    const isRefusedForItsPlace = where !== '' && !passes(answer) && /No such file|can(no|')t open/i.test(answer.stderr);
    if (answer.failure || answer.cutShort || isRefusedForItsPlace)
      return `It was shown the harmless ${quoteCall(call)}${where}. ${explainAnswer(answer)}`;
  }
  return null;
}

function otherFolders({ target, session }: Prober): [where: string, offer: Offer][] {
  if (!session) return [];
  const subfolder = join(target.setup.launch.project, '.claude');
  const cwd = session.scratch;
  const elsewhere: Offer = {
    cwd,
    request: (request) => ({ ...request, env: { ...request.env, CLAUDE_PROJECT_DIR: cwd } }),
  };
  const places: [string, Offer][] = statOf(subfolder) ? [[' in a subfolder', { cwd: subfolder }]] : [];
  return target.hook.source.kind === 'user' ? [...places, [' in an empty project', elsewhere]] : places;
}
