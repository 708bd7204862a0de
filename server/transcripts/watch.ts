import { type FSWatcher, watch } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { DAY } from '../../shared/time.ts';
import { statOf } from '../claude/disk.ts';
import { errorCode, isTranscript, listTree } from './tree.ts';

/** Elsewhere one recursive watch is cheap, and thousands of single ones run into a limit. */
const WATCHES_EACH_FOLDER = process.platform === 'linux';

/** Tells of transcripts that may have changed. Events can be lost, so a sweep must back it. */
export class TranscriptWatcher {
  /** Why some folder is not watched, such as ENOSPC. */
  trouble: string | null = null;
  private readonly root: string;
  private readonly onFile: (file: string) => void;
  private readonly watchers = new Map<string, FSWatcher>();
  private closed = false;

  constructor(root: string, onFile: (file: string) => void) {
    this.root = root;
    this.onFile = onFile;
  }

  /** Project folders are always watched; the thousands of subagent folders only while their session is recent. */
  consider(folder: string): void {
    const [project, session] = relative(this.root, folder).split(sep);
    if (!project || !session || this.isRecent(join(this.root, project, session))) this.open(folder);
    else this.release(folder);
  }

  /** Ends every watch, as when the root has been replaced. */
  reset(): void {
    for (const folder of this.watchers.keys()) this.release(folder);
  }

  close(): void {
    this.closed = true;
    this.reset();
  }

  private isRecent(session: string): boolean {
    const paths = [`${session}.jsonl`, session, join(session, 'subagents')];
    return WATCHES_EACH_FOLDER && paths.some((path) => (statOf(path)?.mtimeMs ?? 0) > Date.now() - DAY);
  }

  private open(folder: string): void {
    if (this.closed || this.watchers.has(folder) || (!WATCHES_EACH_FOLDER && folder !== this.root)) return;
    try {
      const options = { recursive: !WATCHES_EACH_FOLDER, persistent: false };
      const watcher = watch(folder, options, (event, name) => name && this.changed(join(folder, name), event));
      this.watchers.set(
        folder,
        watcher.on('error', () => this.release(folder)),
      );
    } catch (error) {
      const code = errorCode(error);
      if (code === 'ENOSPC' || code === 'EMFILE') this.trouble = code;
    }
  }

  private release(folder: string): void {
    this.watchers.get(folder)?.close();
    this.watchers.delete(folder);
  }

  private changed(path: string, event: string): void {
    if (isTranscript(path)) {
      this.onFile(path);
      // An old session that is resumed may write to subagent folders that it already has.
      const session = path.slice(0, -'.jsonl'.length);
      if (WATCHES_EACH_FOLDER && !this.watchers.has(session)) this.enter(session);
    } else if (event === 'rename') {
      // A watch follows the folder that it was opened on, not the name.
      if (this.watchers.has(path)) {
        for (const folder of this.watchers.keys()) if (`${folder}${sep}`.startsWith(path + sep)) this.release(folder);
      }
      this.enter(path);
    }
  }

  private async enter(folder: string): Promise<void> {
    if (!statOf(folder)?.isDirectory()) return;
    const { files } = await listTree(folder, (found) => this.open(found));
    for (const file of files) this.onFile(file);
  }
}
