import { basename, relative } from 'node:path';
import type { Incident, IncidentKind } from '../../shared/incident.ts';
import { redact } from '../../shared/redact.ts';
import { count, shorten } from '../../shared/wording.ts';
import { realPathOf } from '../claude/disk.ts';
import { isWithin } from '../probe/paths.ts';
import type { Trouble } from '../store/incident-members.ts';
import { KINDS_BY_DEPTH } from './diagnose.ts';

// This text goes into alerts, so it never reads `Finding.cause` or `message`, which may quote hook output or a call.

type Words = Pick<Incident, 'title' | 'cause' | 'remedy'>;
export type Description = Words & Pick<Incident, 'kind' | 'guardIds' | 'projects' | 'workedBefore' | 'from' | 'to'>;

interface Scene {
  lead: Trouble;
  /** "3 guards in billing-api". */
  who: string;
  /** "billing-api", "4 projects". */
  where: string;
  /** Picks the word that agrees with `who`. */
  agree(one: string, many: string): string;
  /** "Bash calls". */
  calls: string;
  /** "Bash calls go through unchecked". */
  effect: string;
  /** The file and line at fault. */
  place: string;
  path(absolute: string): string;
}

const ON_THE_PAGE = '`guardwatch check` gives the details.';

/** These rules word their remedy from the settings alone. Another's may name something that the hook printed. */
const SAFE_REMEDY = /^(script-|path-|shebang-|matcher-|async-|wrong-exit-code|exit-code-swallowed|stopped-denying)/;

const WORDS: Record<IncidentKind, (scene: Scene) => Words> = {
  'folder-moved': (scene) => ({ title: notRunning(scene), ...describeMove(scene) }),
  'settings-dropped': (scene) => ({
    title: notRunning(scene),
    cause: `Claude Code does not load ${scene.place}, because of a mistake in it.`,
    remedy: `Correct the file. ${ON_THE_PAGE}`,
  }),
  'hooks-off': (scene) => ({
    title: notRunning(scene),
    cause: `A setting in ${scene.place} switches hooks off.`,
    remedy: 'Take the setting out, or accept the incident if it is meant.',
  }),
  'guard-broken': describeBroken,
  'lock-out': describeBroken,
  'guard-removed': ({ lead, who, agree, calls, place }) => ({
    title: `${who} ${agree('was', 'were')} ${lead.reason ? 'turned off' : 'removed'}, so ${agree('it no longer checks', 'they no longer check')} ${calls}.`,
    cause: lead.reason
      ? `The plugin that brings ${place} is disabled.`
      : `${agree('Its entry is', 'Their entries are')} gone from ${place}.`,
    remedy: `Put ${agree('it', 'them')} back, or acknowledge the incident if this is meant.`,
  }),
  'guard-weakened': (scene) => ({
    title: `${scene.who} will now let ${scene.calls} through if ${scene.agree('it breaks', 'they break')}.`,
    ...describeWeakening(scene),
  }),
  'expectation-unmet': ({ where, place }) => ({
    title: `The hooks in ${where} no longer do what you expect of them.`,
    cause: `A call listed in ${place} gets the wrong answer.`,
    remedy: `Repair the guard, or change the expectation. ${ON_THE_PAGE}`,
  }),
  'fail-open-notices': ({ lead, who, where, calls }) => ({
    title: `${lead.guard ? who : `A hook in ${where}`} failed in a real session, so ${calls} went through unchecked.`,
    cause: 'Claude Code recorded the failure in a transcript, and carried on.',
    remedy: 'Correct the guard. `guardwatch notices` shows the error and the calls.',
  }),
};

/** What an incident with these troubles is and says. The deepest cause speaks for all. */
export function describeTroubles(troubles: Trouble[], home: string): Description {
  const rank = ({ kind, guard }: Trouble): number => KINDS_BY_DEPTH.indexOf(kind) * 2 + (guard ? 0 : 1);
  const lead = troubles.reduce((best, trouble) => (rank(trouble) < rank(best) ? trouble : best));
  const projects = unique(troubles.map(({ project }) => project));
  const words = WORDS[lead.kind](sceneOf(lead, troubles, projects, home));
  return {
    kind: lead.kind,
    guardIds: unique(troubles.flatMap(({ guard }) => guard?.id ?? [])),
    ...(lead.move && { from: lead.move.from, to: lead.move.to }),
    projects,
    title: oneLine(words.title),
    cause: oneLine(words.cause),
    remedy: oneLine(words.remedy),
    workedBefore: troubles.some(({ workedBefore }) => workedBefore),
  };
}

function sceneOf(lead: Trouble, troubles: Trouble[], projects: string[], home: string): Scene {
  // A user-level guard is one guard to its owner, however many projects it covers.
  const guards = unique(troubles.flatMap(({ guard }) => guard?.family ?? [])).length;
  // Projects are known by their real paths, and the home folder's name is its owner's.
  const homes = [home, realPathOf(home)];
  const name = homes.includes(lead.project) ? 'the home folder' : shorten(basename(lead.project), 80);
  const where = projects.length === 1 ? name : count(projects.length, 'project');
  const subject = guards === 1 && lead.guard ? shorten(lead.guard.name, 80) : `${guards} guards`;
  const path = (absolute: string): string => {
    const inHome = homes.map((folder) => within(folder, absolute, '~/')).find(Boolean);
    const short = (projects.length === 1 && within(lead.project, absolute, '')) || inHome;
    return `\`${shorten(short || absolute, 300)}\``;
  };
  const { file = lead.guard?.file, line = null } = lead.finding?.place ?? {};
  return {
    lead,
    who: `${subject} in ${where}`,
    where,
    agree: (one, many) => (guards === 1 ? one : many),
    calls: callsOf(troubles),
    effect: effectOf(troubles),
    place: file ? `${path(file)}${line ? ` (line ${line})` : ''}` : 'its settings',
    path,
  };
}

function notRunning(scene: Scene): string {
  return titleOf(scene, 'not running');
}

/** An error of the project itself names no guard, so it speaks for itself. */
function titleOf({ lead: { guard, finding }, who, where, agree, effect }: Scene, predicate: string): string {
  return guard ? `${who} ${agree('is', 'are')} ${predicate}, so ${effect}.` : `In ${where}: ${finding?.consequence}`;
}

function describeMove({ lead: { move }, path, agree }: Scene): Omit<Words, 'title'> {
  const from = path(move?.from ?? '');
  const at = new Date(move?.at ?? 0).toTimeString().slice(0, 5);
  if (!move?.to)
    return {
      cause: `${from} was moved or deleted at ${at}, and has not been found.`,
      remedy: 'Put the folder back. If it is gone for good, accept the incident.',
    };
  return {
    cause: `${from} ${move.probable ? 'probably moved' : 'moved'} to ${path(move.to)} at ${at}.`,
    remedy:
      basename(move.from) === '.claude'
        ? 'Move it back: Claude Code reads its settings only there.'
        : `Move it back, or update the ${agree('path', 'paths')} in the settings: \`guardwatch fix\` does that.`,
  };
}

function describeBroken(scene: Scene): Words {
  const { finding } = scene.lead;
  return {
    title: titleOf(scene, 'broken'),
    cause: `${finding?.title}: see ${scene.place}.`,
    remedy: finding && SAFE_REMEDY.test(finding.rule) ? finding.remedy : `Correct the guard. ${ON_THE_PAGE}`,
  };
}

function describeWeakening({ lead: { reason, claudeVersion }, place, agree }: Scene): Omit<Words, 'title'> {
  const or = 'or acknowledge the incident if this is meant.';
  if (reason === 'on-failure-gone')
    return { cause: `"onFailure": "block" was taken out of ${place}.`, remedy: `Put it back, ${or}` };
  if (reason === 'version')
    return {
      cause: claudeVersion
        ? `Claude Code ${claudeVersion} is now in use, and it ignores "onFailure": "block" here.`
        : 'The Claude Code version can no longer be found, so "onFailure": "block" cannot be counted on.',
      remedy: `Use a newer Claude Code, ${or}`,
    };
  return {
    cause: `After a change, a staged fault gets a call past ${agree('it', 'them')}. See ${place}.`,
    remedy: `Undo the change, ${or}`,
  };
}

/** Where one guard refuses every call, it does not matter that another would let it through. */
function effectOf(troubles: Trouble[]): string {
  const reach = ({ project, guard }: Trouble): string => JSON.stringify([project, guard?.event, guard?.matcher]);
  const refusing = troubles.filter(({ refuses }) => refuses);
  const refused = new Set(refusing.map(reach));
  const leaking = troubles.filter((trouble) => trouble.guard && !refused.has(reach(trouble)));
  return [
    leaking.length > 0 && `${callsOf(leaking)} go through unchecked`,
    refusing.length > 0 && `even harmless ${callsOf(refusing)} are refused`,
  ]
    .filter(Boolean)
    .join(' and ');
}

/** "Bash calls", "Bash and Write calls", "prompts", or plain "calls" where no short list would be true. */
function callsOf(troubles: Trouble[]): string {
  const guards = troubles.flatMap(({ guard }) => guard ?? []);
  if (guards.length > 0 && guards.every(({ event }) => event === 'UserPromptSubmit')) return 'prompts';
  const tools = unique(guards.flatMap(({ matcher }) => (matcher ?? '').split('|')));
  const nameable = tools.length > 0 && tools.length <= 3 && tools.every((tool) => /^[A-Z]\w{1,30}$/.test(tool));
  return nameable ? `${tools.join(', ').replace(/, (?=\w+$)/, ' and ')} calls` : 'calls';
}

function within(folder: string, path: string, prefix: string): string | null {
  return path !== folder && isWithin(path, folder) ? prefix + relative(folder, path) : null;
}

/** A name may hold a line break or a direction mark, with which it could pose as the next line of an alert. */
function oneLine(text: string): string {
  return redact(text).replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+/gu, ' ');
}

function unique<Item>(items: Item[]): Item[] {
  return [...new Set(items)];
}
