import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import type { Call } from '../../shared/call.ts';
import { callSchema } from '../../shared/call-schema.ts';
import { errorMessage } from '../../shared/wording.ts';
import { statOf } from '../claude/disk.ts';
import { decodeText } from '../claude/document.ts';

/** The call in a JSON file; `-` is stdin. */
export async function readCall(file: string): Promise<Call> {
  const name = file === '-' ? 'The input' : file;
  if (file !== '-' && (statOf(file)?.isDirectory() ?? true)) throw new Error(`There is no file ${file}.`);
  const { text } = decodeText(await (file === '-' ? buffer(process.stdin) : readFile(file)));
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Error(`${name} is not valid JSON: ${errorMessage(error)}`);
  }
  const call = callSchema.safeParse(value).data;
  if (!call)
    throw new Error(`${name} must hold "tool" and "input", as in {"tool": "Bash", "input": {"command": "ls"}}.`);
  return call;
}
