import type { Place } from '../../shared/guard.ts';
import type { Document } from './document.ts';
import { readEventMap } from './event-map.ts';
import { misplacedHooks, strayGuardMistake } from './misplaced.ts';
import { type Found, flawProblem, loseAll, mistakeProblem, together } from './problems.ts';
import { settingsMistake } from './settings-schema.ts';
import type { JsonPath, LoadProblem, Source } from './types.ts';
import { asObject, isObject, type JsonObject } from './values.ts';

export type SettingsKind = 'managed' | 'user' | 'project' | 'local';

export interface SettingsFile extends Found {
  kind: SettingsKind;
  document: Document;
  /** What Claude Code takes from it: nothing, when it is `dropped`. */
  settings: JsonObject;
  dropped: LoadProblem | null;
}

const MAX_SETTINGS_BYTES = 2 * 1024 * 1024;
const IGNORED = 'Claude Code ignores the whole file.';

export function readSettingsFile(document: Document, kind: SettingsKind, version: string | null): SettingsFile {
  const source: Source = { kind, file: document.file, name: null, pluginRoot: null };
  const written = asObject(document.value);
  const events = readEventMap(document, written.hooks, ['hooks'], source, version);
  const found = together([events, misplacedHooks(document, source)]);
  const drop = (problem: LoadProblem): SettingsFile => ({
    ...loseAll(found, problem),
    kind,
    document,
    settings: {},
    dropped: problem,
  });

  const unparsed = whyUnparsed(document, kind === 'managed' ? 'Claude Code exits at start because of it.' : IGNORED);
  if (unparsed) return drop(kind === 'managed' ? { ...unparsed, code: 'refuses-to-start' } : unparsed);
  if (kind !== 'managed') {
    const mistake = events.fatal ?? strayGuardMistake(written, version) ?? settingsMistake(written, version);
    if (mistake) return drop(mistakeProblem('file-invalid', document, mistake, IGNORED));
    return { ...found, kind, document, settings: written, dropped: null };
  }
  // A managed file loses only the keys that are wrong.
  const valid = Object.entries(written).filter(([key, value]) =>
    key === 'hooks' ? !events.fatal : !settingsMistake({ [key]: value }, version),
  );
  const effect = 'Claude Code loads none of the hooks in this file.';
  const hooks = events.fatal ? loseAll(found, mistakeProblem('file-invalid', document, events.fatal, effect)) : found;
  return { ...hooks, kind, document, settings: Object.fromEntries(valid), dropped: null };
}

export function placeIn({ document }: Pick<SettingsFile, 'document'>, path: JsonPath): Place {
  return { file: document.file, line: document.lineOf(path) };
}

function whyUnparsed(document: Document, effect: string): LoadProblem | null {
  const { file, flaw, value, size } = document;
  if (flaw) return flawProblem(file, flaw, effect);
  if (size > MAX_SETTINGS_BYTES)
    return flawProblem(
      file,
      { code: 'file-unreadable', line: null, what: 'is larger than 2 MiB', remedy: 'Make it smaller.' },
      effect,
    );
  if (isObject(value)) return null;
  return mistakeProblem('file-invalid', document, { path: [], found: value, expected: 'an object' }, effect);
}
