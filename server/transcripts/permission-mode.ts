import { asText } from '../claude/values.ts';
import { LookBack } from './look-back.ts';
import { withFile } from './open-file.ts';
import { parentTranscript } from './session.ts';

/** Searched for backwards, so it ends on its rarest byte. */
const KEY = '"permissionM';

/** The permission mode in force at places further and further into one file. Only prompts and switches record it. */
export class PermissionModes {
  private readonly file: string;
  private readonly lookBack: LookBack;
  private searchedTo = 0;
  private mode: string | null = null;

  constructor(file: string, lookBack: LookBack) {
    this.file = file;
    this.lookBack = lookBack;
  }

  async at(offset: number, time: number): Promise<string | null> {
    const inherits = this.searchedTo === 0;
    this.mode = (await lastMode(this.lookBack, this.searchedTo, offset, Infinity)) ?? this.mode;
    this.searchedTo = offset;
    const parent = inherits && this.mode === null && parentTranscript(this.file);
    if (parent) {
      this.mode = await withFile(parent, (descriptor, { size }) =>
        lastMode(new LookBack(descriptor, size), 0, size, time),
      ).catch(() => null);
    }
    return this.mode;
  }
}

async function lastMode(lookBack: LookBack, from: number, before: number, until: number): Promise<string | null> {
  let mode: string | null = null;
  await lookBack.search(KEY, from, before, (record) => {
    // A switch of mode has no time, so it counts only where its place in the file decides.
    if (until === Infinity || Date.parse(asText(record.timestamp) ?? '') <= until) mode = asText(record.permissionMode);
    return mode !== null;
  });
  return mode;
}
