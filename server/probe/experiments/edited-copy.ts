import type { FileChange, ProcessRequest } from '../agent/protocol.ts';
import { MOST_SEARCHED_CHARACTERS } from '../anatomy/languages.ts';
import { copyWith, type Offer, type Prober } from '../ask.ts';
import type { HookFile } from '../types.ts';

/** The new text of one of a guard's files, or of its command. */
export type SourceEdit = (source: Pick<HookFile, 'use' | 'language' | 'text'>) => string;

/** Offers calls to a scratch copy of the guard with this edit. Null if the edit changes nothing. */
export async function editedCopy(prober: Prober, edit: SourceEdit, then?: Offer['request']): Promise<Offer | null> {
  const { hook, anatomy } = prober.target;
  const editCommand = (text: string): string =>
    hook.args === null ? edit({ use: 'script', language: 'shell', text }) : text;
  const changes = anatomy.files.flatMap((file): FileChange[] => {
    const text = file.text === '' || file.text.length > MOST_SEARCHED_CHARACTERS ? file.text : edit(file);
    return text === file.text ? [] : [{ path: file.path, text }];
  });
  if (changes.length === 0 && editCommand(hook.command) === hook.command) return null;
  const copy = await copyWith(prober, changes);
  const request = (usual: ProcessRequest): ProcessRequest => {
    const edited = { ...usual, args: usual.args.map(editCommand) };
    return then?.(edited) ?? edited;
  };
  return copy && { copy, request };
}

/** Runs the hook as "$@" in a shell script. */
export function behind(script: string): (request: ProcessRequest) => ProcessRequest {
  return (request) => ({ ...request, file: '/bin/sh', args: ['-c', script, 'sh', request.file, ...request.args] });
}
