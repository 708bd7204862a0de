import { basename, dirname, join } from 'node:path';
import { realPathOf, statOf } from './disk.ts';
import type { Document } from './document.ts';
import { readEventMap } from './event-map.ts';
import { FRONT_MATTER } from './front-matter.ts';
import { stateFile } from './machine.ts';
import { type Found, flawProblem, loseAll, mistakeProblem, problemAt, together, withhold } from './problems.ts';
import { foldersUpFrom } from './repository.ts';
import { type Context, decidingFile } from './settings.ts';
import { readState } from './state-file.ts';
import type { LoadProblem, Source } from './types.ts';
import { asObject, asText } from './values.ts';

const MAX_AGENT_DEPTH = 3;

/** The hooks in the front matter of the user's and the project's skills and agents. */
export function agentAndSkillHooks(context: Context): Found {
  const { configDir, managedDir } = context.launch.machine;
  const inProject = projectFolders(context).map((folder) => join(folder, '.claude'));
  // Lowest precedence first: of agents with one name, the last is used.
  const folders = [configDir, ...inProject, join(managedDir, '.claude')];
  const agents = folders.flatMap((folder) => agentsIn(context, folder).map((document) => ({ document, folder })));
  const mainName = decidingFile(context.files, 'agent')?.settings.agent;
  const main = agents.findLast(({ document }) => !document.flaw && asObject(document.value).name === mainName);
  const agentHooks = agents.map((agent) => {
    const found = frontMatterHooks(context, agent.document, 'agent', null);
    const hooks = found.hooks.map((hook) => ({ ...hook, dormant: agent !== main }));
    const distrust =
      inProject.includes(agent.folder) && hooks.length ? whyUntrusted(context, agent.document.file) : null;
    return distrust ? withhold({ ...found, hooks }, distrust) : { ...found, hooks };
  });
  return together([...agentHooks, ...folders.map((folder) => skillHooks(context, folder, null))]);
}

/** A plugin's skills can have hooks. Its agents cannot. */
export function pluginFrontMatterHooks(context: Context, root: string): Found {
  const agents = agentsIn(context, root).map((document) => {
    const cause = "Claude Code ignores hooks in the front matter of a plugin's agents.";
    const problem = problemAt('never-read', document, ['hooks'], cause, "Move them to the plugin's hooks/hooks.json.");
    return withhold(frontMatterHooks(context, document, 'agent', root), problem);
  });
  return together([...agents, skillHooks(context, root, root)]);
}

/** What a project brings beyond its settings needs trust in that very folder or its repository. */
export function whyUntrusted({ launch, repository, reader }: Context, file: string): LoadProblem | null {
  const folder = repository?.mainRoot ?? launch.project;
  if (readState(launch.machine).projects.get(folder)?.trusted) return null;
  reader.consulted.add(stateFile(launch.machine));
  return {
    code: 'untrusted',
    place: { file, line: null },
    path: null,
    cause: `Claude Code runs these hooks only in a trusted folder, and ${folder} is not one.`,
    remedy: `Start Claude Code in ${folder} and accept its question about trust.`,
  };
}

/** Unlike settings, skills and agents are also found above the start folder. Farthest first. */
function projectFolders({ launch, repository }: Context): string[] {
  const above = foldersUpFrom(launch.project);
  const home = realPathOf(launch.machine.home);
  const ends = [above.indexOf(home), repository ? above.indexOf(repository.root) + 1 : 1];
  return above.slice(0, Math.min(...ends.filter((end) => end >= 0))).reverse();
}

function agentsIn({ reader }: Context, parent: string): Document[] {
  const walk = (folder: string, depth: number): Document[] =>
    reader.list(folder).flatMap((name) => {
      const path = join(folder, name);
      if (name.endsWith('.md')) return reader.read(path, FRONT_MATTER) ?? [];
      return depth < MAX_AGENT_DEPTH && statOf(path)?.isDirectory() ? walk(path, depth + 1) : [];
    });
  return walk(join(parent, 'agents'), 1);
}

function skillHooks(context: Context, parent: string, pluginRoot: string | null): Found {
  const folder = join(parent, 'skills');
  return together(
    context.reader.list(folder).flatMap((name) => {
      const document = context.reader.read(join(folder, name, 'SKILL.md'), FRONT_MATTER);
      return document ? [frontMatterHooks(context, document, 'skill', pluginRoot ?? join(folder, name))] : [];
    }),
  );
}

function frontMatterHooks(
  { launch }: Context,
  document: Document,
  kind: 'agent' | 'skill',
  pluginRoot: string | null,
): Found {
  const { file, flaw } = document;
  const written = asObject(document.value);
  const name = asText(written.name) ?? (kind === 'skill' ? basename(dirname(file)) : basename(file, '.md'));
  const source: Source = { kind, file, name, pluginRoot };
  const { fatal, hooks, problems } = readEventMap(document, written.hooks, ['hooks'], source, launch.version);
  const found = { hooks: hooks.map((hook) => ({ ...hook, dormant: true })), problems };
  if (!hooks.length) return { hooks, problems: [] };
  const effect = `Claude Code loads none of this ${kind}'s hooks.`;
  if (flaw) return loseAll(found, flawProblem(file, flaw, effect));
  const missing = kind === 'agent' ? ['name', 'description'].find((key) => !asText(written[key])) : undefined;
  const mistake = missing ? { path: [missing], found: written[missing], expected: 'some text' } : fatal;
  return mistake ? loseAll(found, mistakeProblem('file-invalid', document, mistake, effect)) : found;
}
