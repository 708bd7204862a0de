import { basename } from 'node:path';
import { extensionLanguage } from '../anatomy/languages.ts';
import { readHookFile } from '../anatomy/read-file.ts';
import { usedFiles } from '../anatomy/used-files.ts';
import type { Trace } from '../evidence.ts';
import { realPathOrNull } from '../paths.ts';
import type { HookFile, Target } from '../types.ts';

/** The target with the code and rule files that a run was seen to use, or to look for in vain. */
export function withTracedFiles<Traced extends Target>(target: Traced, trace: Trace | null | undefined): Traced {
  if (!trace) return target;
  const { anatomy, setup } = target;
  const known = new Set(anatomy.files.flatMap(({ path }) => [path, realPathOrNull(path)]));
  const anywhere = { bases: ['/'], own: ['/'], home: setup.launch.machine.home };
  const paths = [
    ...trace.read.filter((path) => (extensionLanguage(path) || path.endsWith('ignore')) && realPathOrNull(path)),
    ...trace.read.flatMap((path) => usedFiles(path, anywhere).files),
    ...trace.sought.filter((path) => !realPathOrNull(path)).flatMap((path) => usedFiles(path, anywhere).files),
  ];
  const traced = [...new Set(paths)]
    .filter((path) => !known.has(path))
    .map((path): HookFile => {
      const language = extensionLanguage(path);
      return {
        path,
        use: language ? 'code' : 'rules',
        runDirectly: false,
        interpreter: language ? 'import' : null,
        written: basename(path),
        namedIn: anatomy.files[0]?.path ?? null,
        language: language ?? 'other',
        ...readHookFile(path),
      };
    });
  return { ...target, anatomy: { ...anatomy, files: [...anatomy.files, ...traced] } };
}
