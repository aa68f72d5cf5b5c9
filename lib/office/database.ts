import { join } from "node:path";
import { UserError } from "../errors.ts";
import { type Database, hasDatabase, openDatabase, type Sql } from "../search/database.ts";
import { checkRoom, roomFor, UnusableDatabase } from "../search/health.ts";
import { isStored } from "../store.ts";
import { relinked } from "./attachments.ts";
import type { Change } from "./changes.ts";
import { difference } from "./changes.ts";
import { copyPath, readCopy, writeCopy } from "./export.ts";
import { EMPTY, isEmpty, MIGRATIONS, type Office, TABLES } from "./rows.ts";
import { passagesFor, storePassages } from "./search.ts";

export interface OfficeDatabase {
  /** The rows as last read. While this process holds the lock, no other can change them. */
  office: Office;
  /** Undefined until there is a database. */
  sql(): Sql | undefined;
  /** All of the changes or none. When `restoring`, an attachment is kept even if its file cannot be read. */
  commit(changes: Change[], signal: AbortSignal, restoring?: boolean): Promise<void>;
  close(): Promise<void>;
}

export function officeFolder(work: string): string {
  return join(work, "ufficio");
}

async function readOffice(sql: Sql): Promise<Office> {
  const columns = TABLES.map((table) => `(select coalesce(json_agg(t order by id), '[]') from ${table} t) as ${table}`);
  return (await sql.query<Office>(`select ${columns.join(", ")}`)).rows[0] as Office;
}

/** The names of tables and columns come from code. Whatever a person or a model wrote travels as a parameter. */
function write(sql: Sql, { table, before, after }: Change): Promise<unknown> {
  if (!after) return sql.query(`delete from ${table} where id = $1`, [before?.id]);
  const columns = Object.keys(after).join(", ");
  const values = `select ${columns} from json_populate_record(null::${table}, $1)`;
  return before
    ? sql.query(`update ${table} set (${columns}) = (${values}) where id = $2`, [after, before.id])
    : sql.query(`insert into ${table} (${columns}) ${values}`, [after]);
}

/** The rows to look at, from the copy: it opens at once, even while another process holds the database. */
export async function peekOffice(work: string): Promise<Office> {
  const folder = officeFolder(work);
  if (!isStored(copyPath(folder)) && hasDatabase(folder)) {
    // Opening writes the copy. If another process has the database, that one is about to write it.
    await openOffice(work).then(
      (database) => database.close(),
      (error) =>
        error instanceof UserError && !(error instanceof UnusableDatabase) ? undefined : Promise.reject(error),
    );
  }
  return readCopy(folder) ?? EMPTY;
}

export interface Opening {
  signal?: AbortSignal;
  /** Hears what takes a while, and what was put right. */
  notify?(text: string): void;
}

/** Opens the office's database if there is one. Otherwise the first approved write creates it. */
export async function openOffice(work: string, opening: Opening = {}): Promise<OfficeDatabase> {
  const { signal: opened = new AbortController().signal, notify } = opening;
  const folder = officeFolder(work);
  let database: Database | undefined;

  const revisionOf = async (sql: Sql): Promise<number> =>
    (await sql.query<{ n: number }>("select n from revisione")).rows[0]?.n ?? 0;

  async function refresh(sql: Sql): Promise<void> {
    const rows = await readOffice(sql);
    self.office = { ...rows, documenti: await Promise.all(rows.documenti.map((one) => relinked(one, work))) };
  }

  async function apply(changes: Change[], signal: AbortSignal, restoring: boolean, least = 0): Promise<void> {
    // A document is read first, since it may take a while or fail.
    const passages = await Promise.all(changes.map((change) => passagesFor(change, signal, restoring)));
    const { sql } = database ?? (await create());
    checkRoom(folder, roomFor(passages.flat().map(({ testo }) => testo)));
    await sql.transaction(async (transaction) => {
      for (const [index, change] of changes.entries()) {
        await write(transaction, change);
        await storePassages(transaction, change, passages[index] ?? [], signal);
      }
      await transaction.query("update revisione set n = greatest(n, $1) + 1", [least]);
    });
    await refresh(sql);
    writeCopy(folder, { revisione: await revisionOf(sql), ...self.office });
  }

  async function open(): Promise<Database> {
    if (!hasDatabase(folder)) notify?.("Creo il database: solo la prima volta, qualche secondo.");
    database = await openDatabase(folder, MIGRATIONS);
    await refresh(database.sql);
    const [copy, revisione] = [readCopy(folder), await revisionOf(database.sql)];
    if (copy && copy.revisione > revisione) {
      notify?.(`Al database mancavano le ultime modifiche: le riprendo da ${copyPath(folder)}.`);
      await apply(difference(self.office, copy), opened, true, copy.revisione);
    } else if (revisione > (copy?.revisione ?? -1)) writeCopy(folder, { revisione, ...self.office });
    return database;
  }

  async function create(): Promise<Database> {
    const created = await open();
    if (isEmpty(self.office)) return created;
    throw new UserError("Nel frattempo un'altra finestra ha scritto nell'ufficio. Non ho scritto niente: riprova.");
  }

  const self: OfficeDatabase = {
    office: EMPTY,
    sql: () => database?.sql,
    commit: (changes, signal, restoring = false) => apply(changes, signal, restoring),
    close: async () => database?.close(),
  };
  try {
    if (hasDatabase(folder) || isStored(copyPath(folder))) await open();
    return self;
  } catch (error) {
    await self.close();
    if (!(error instanceof UnusableDatabase)) throw error;
    const source = isStored(copyPath(folder)) ? copyPath(folder) : "FILE, con un file scritto da --esporta";
    throw new UnusableDatabase(`${error.message} Per ricostruirlo usa «ufficio --importa ${source}».`);
  }
}
