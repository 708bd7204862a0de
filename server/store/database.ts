import { closeSync, existsSync, openSync, renameSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { errorMessage } from '../../shared/wording.ts';
import { ensureDataFolder } from './data-folder.ts';
import { MIGRATIONS } from './migrations/index.ts';
import { setPreference } from './preferences.ts';

/** An open database. Only `server/store/` may call `sql`. */
export interface Db {
  /** A statement, prepared once for each text. */
  sql<Row = unknown>(text: string): Sqlite.Statement<unknown[], Row>;
  /** Runs `work` in one write transaction. Calls may nest. */
  transaction<Result>(work: () => Result): Result;
  close(): void;
}

/** The preference that says where a damaged database was put, and when. */
export const SET_ASIDE = 'database-set-aside';

const FILE_NAME = 'guardwatch.db';

/** Starts afresh if the database is damaged. Throws, with the cause in plain words, if it cannot be used. */
export function openDatabase(folder: string): Db {
  return explaining(folder, () => {
    try {
      return connect(privateFile(folder, FILE_NAME));
    } catch (error) {
      if (!isDamage(error)) throw error;
      return replaceDatabase(folder);
    }
  });
}

/** Renames a damaged database, which must be closed, and opens an empty one in its place. */
export function replaceDatabase(folder: string): Db {
  const file = join(folder, FILE_NAME);
  const aside = join(folder, `guardwatch-damaged-${new Date().toISOString().replaceAll(':', '')}.db`);
  for (const suffix of ['-wal', '-shm', '']) if (existsSync(file + suffix)) renameSync(file + suffix, aside + suffix);
  console.error(`guardwatch: The database was damaged, so a new one was started. The old one is kept as ${aside}.`);
  const db = connect(privateFile(folder, FILE_NAME));
  setPreference(db, SET_ASIDE, { file: aside, at: Date.now() });
  return db;
}

/** Returns what releases the lock, or null if another process has it. The system releases it after a crash. */
export function lockDataFolder(folder: string): (() => void) | null {
  return explaining(folder, () => {
    const lock = new (loadDriver())(privateFile(folder, 'daemon.lock'), { timeout: 200 });
    try {
      lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
      return () => void lock.close();
    } catch (error) {
      lock.close();
      if (codeOf(error) === 'SQLITE_BUSY') return null;
      throw error;
    }
  });
}

/** Changes whenever another process has written to the database. */
export function outsideWrites(db: Db): number {
  return db.sql<number>('PRAGMA data_version').pluck().get() ?? 0;
}

export function isDamage(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error));
}

/** Why nothing can be stored, or null if the error is of another kind. */
export function storageTrouble(error: unknown): string | null {
  const code = codeOf(error);
  if (/^(SQLITE_FULL|ENOSPC|EDQUOT)/.test(code)) return 'the disk is full';
  if (/^(SQLITE_IOERR|EIO|EFBIG)/.test(code)) return 'the disk is full or failing';
  if (/^(SQLITE_READONLY|SQLITE_CANTOPEN|EROFS|EACCES|EPERM)/.test(code)) return 'it cannot be written to';
  if (/^(ENOTDIR|EEXIST)/.test(code)) return 'it is not a folder';
  return code.startsWith('SQLITE_BUSY') ? 'another process keeps the database locked' : null;
}

function explaining<Result>(folder: string, open: () => Result): Result {
  try {
    ensureDataFolder(folder);
    return open();
  } catch (error) {
    const trouble = storageTrouble(error);
    if (!trouble) throw error;
    throw new Error(
      `The data folder ${folder} cannot be used: ${trouble} (${codeOf(error)}). Mend that, or name another in GUARDWATCH_DATA_DIR.`,
    );
  }
}

function codeOf(error: unknown): string {
  return String((error as NodeJS.ErrnoException | undefined)?.code);
}

/** SQLite would make it readable by everyone. An existing file is left alone: closing it would drop SQLite's locks. */
function privateFile(folder: string, name: string): string {
  const file = join(folder, name);
  if (!existsSync(file)) closeSync(openSync(file, 'a', 0o600));
  return file;
}

/** A database that lasts as long as the process. */
export function openScratchDatabase(): Db {
  return connect(':memory:');
}

function connect(file: string): Db {
  const sqlite = new (loadDriver())(file, { timeout: 10_000 });
  try {
    prepare(sqlite);
  } catch (error) {
    sqlite.close();
    throw error;
  }
  const statements = new Map<string, Sqlite.Statement>();
  const inTransaction = sqlite.transaction((work: () => unknown) => work());
  return {
    sql<Row>(text: string) {
      const statement = statements.get(text) ?? sqlite.prepare(text);
      statements.set(text, statement);
      return statement as Sqlite.Statement<unknown[], Row>;
    },
    transaction: <Result>(work: () => Result) => inTransaction.immediate(work) as Result,
    close: () => void sqlite.close(),
  };
}

function prepare(sqlite: Sqlite.Database): void {
  const applied = (): number => sqlite.pragma('user_version', { simple: true }) as number;
  if (applied() > MIGRATIONS.length) {
    throw new Error(`${sqlite.name} was written by a newer guardwatch, and is left as it is. Upgrade guardwatch.`);
  }
  sqlite.pragma('journal_mode = WAL');
  sqlite.pragma('synchronous = NORMAL');
  sqlite.pragma('foreign_keys = ON');
  sqlite.pragma('secure_delete = ON');
  sqlite.pragma('journal_size_limit = 4194304');
  sqlite.pragma('cache_size = -4000');
  if (applied() === MIGRATIONS.length) return;
  sqlite
    .transaction(() => {
      for (const migration of MIGRATIONS.slice(applied())) sqlite.exec(migration);
      sqlite.pragma(`user_version = ${MIGRATIONS.length}`);
    })
    .immediate();
}

/** Version 13 crashes Node 20 and version 12 crashes Node 24, so choose before loading. */
function loadDriver(): typeof Sqlite {
  const name = Number.parseInt(process.versions.node, 10) >= 22 ? 'better-sqlite3' : 'better-sqlite3-v12';
  try {
    return createRequire(import.meta.url)(name);
  } catch (error) {
    throw new Error(
      `SQLite does not load on Node ${process.version}. Install guardwatch again with this Node. ${errorMessage(error)}`,
    );
  }
}
