import type { Document, Flaw } from './document.ts';
import { describeMistake, describePath, type Mistake } from './mistakes.ts';
import type { Hook, JsonPath, LoadProblem, LoadProblemCode } from './types.ts';

/** What reading a file, a plugin or a whole source yields. */
export interface Found {
  hooks: Hook[];
  problems: LoadProblem[];
}

export function together(parts: Found[]): Found {
  return { hooks: parts.flatMap(({ hooks }) => hooks), problems: parts.flatMap(({ problems }) => problems) };
}

export function problemAt(
  code: LoadProblemCode,
  document: Document,
  path: JsonPath | null,
  cause: string,
  remedy: string,
): LoadProblem {
  return { code, place: { file: document.file, line: path && document.lineOf(path) }, path, cause, remedy };
}

/** `effect` is a sentence on what Claude Code does about it. */
export function flawProblem(file: string, { code, line, what, remedy }: Flaw, effect: string): LoadProblem {
  return { code, place: { file, line }, path: null, cause: `The file ${what}. ${effect}`, remedy };
}

export function mistakeProblem(
  code: LoadProblemCode,
  document: Document,
  mistake: Mistake,
  effect: string,
): LoadProblem {
  const remedy = `Make ${describePath(mistake.path.slice(-1).filter((key) => typeof key === 'string')) || 'it'} ${mistake.expected}.`;
  return problemAt(
    code,
    document,
    mistake.path,
    `${describeMistake(mistake)} ${effect}`,
    mistake.wording?.remedy ?? remedy,
  );
}

/** Marks hooks as lost to the problem, unless they are lost already. With no hook to lose, it is not worth listing. */
export function withhold(found: Found, problem: LoadProblem, affects: (hook: Hook) => boolean = () => true): Found {
  const hooks = found.hooks.map((hook) => (hook.notLoaded || !affects(hook) ? hook : { ...hook, notLoaded: problem }));
  const matters = hooks.some((hook) => hook.notLoaded === problem) && !found.problems.includes(problem);
  return { hooks, problems: matters ? [...found.problems, problem] : found.problems };
}

/** The problem is listed in any case, and no other is: it has to be mended first. */
export function loseAll({ hooks }: Pick<Found, 'hooks'>, problem: LoadProblem): Found {
  return { hooks: hooks.map((hook) => ({ ...hook, notLoaded: problem })), problems: [problem] };
}
