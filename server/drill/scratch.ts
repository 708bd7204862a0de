import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Session } from './agent/protocol.ts';

/** A private folder that lasts for one drill. */
export class Scratch {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'guardwatch-drill-')));
  /** Claude Code falls back on the real shell unless this one is named like a shell. */
  readonly shell: Session['shell'] = { path: join(this.folder, 'bash'), output: `not-run-${randomUUID()}` };

  constructor() {
    writeFileSync(this.shell.path, `#!/bin/sh\necho ${this.shell.output}\n`, { mode: 0o500 });
    process.once('exit', this.remove);
  }

  /** A path that nothing has yet. */
  newPath(): string {
    return join(this.folder, randomUUID());
  }

  write(content: Buffer | string, path = this.newPath()): string {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  readonly remove = (): void => {
    process.off('exit', this.remove);
    rmSync(this.folder, { recursive: true, force: true });
  };
}
