import { createRequire } from 'node:module';
import { join } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { errorMessage } from '../../shared/wording.ts';
import { ensureDataFolder } from './data-folder.ts';
import { MIGRATIONS } from './migrations/index.ts';

/** An open database. Only `server/store/` may call `sql`. */
export interface Db {
  /** A statement, prepared once for each text. */
  sql<Row = unknown>(text: string): Sqlite.Statement<unknown[], Row>;
  /** Runs `work` in one write transaction. Calls may nest. */
  transaction<Result>(work: () => Result): Result;
  close(): void;
}

export function openDatabase(folder: string): Db {
  ensureDataFolder(folder);
  return connect(join(folder, 'guardwatch.db'));
}

/** A database that lasts as long as the process. */
export function openScratchDatabase(): Db {
  return connect(':memory:');
}

function connect(file: string): Db {
  const sqlite = new (loadDriver())(file, { timeout: 10_000 });
  sqlite.pragma('journal_mode = WAL');
  sqlite.pragma('synchronous = NORMAL');
  sqlite.pragma('foreign_keys = ON');
  migrate(sqlite);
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

function migrate(sqlite: Sqlite.Database): void {
  const applied = (): number => sqlite.pragma('user_version', { simple: true }) as number;
  if (applied() >= MIGRATIONS.length) return;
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
