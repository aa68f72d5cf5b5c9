import { join } from "node:path";
import { hashFile } from "../documents/hash.ts";
import { listFiles } from "../documents/list.ts";
import { UsageError, UserError } from "../errors.ts";
import type { Embedder } from "../model/embedding.ts";
import { hasDatabase, openDatabase, type Sql } from "./database.ts";
import { UnusableDatabase } from "./health.ts";
import { type IndexReport, indexFiles, type OnProgress } from "./indexing.ts";
import { rank } from "./query.ts";
import { indexFolder, MIGRATIONS, PASSAGES } from "./schema.ts";
import { addVectors, claimIndex } from "./vectors.ts";

export type { IndexReport };

export interface Hit {
  argomento: string;
  file: string;
  pagina: number;
  testo: string;
  /** The file has changed or gone since it was indexed. */
  cambiato?: true;
}

type Stored = Hit & { percorso: string; impronta: string };

export interface Library {
  /** Progress is reported twice: for the files that are read, then for the passages that get a vector. */
  index(topic: string, paths: string[], onProgress?: OnProgress): Promise<IndexReport>;
  /** Adds the vectors that are missing. `search` does so too, but shows no progress. */
  complete(onProgress?: OnProgress): Promise<void>;
  topics(): Promise<{ nome: string; documenti: number }[]>;
  /** Best first. Empty when nothing is relevant. */
  search(question: string, options?: { topic?: string | undefined; limit?: number | undefined }): Promise<Hit[]>;
  /** False when there is no such topic. */
  forget(topic: string): Promise<boolean>;
  close(): Promise<void>;
}

/** In characters. The rest of a longer question is not searched for. */
export const LONGEST_QUESTION = 2000;

export function hasLibrary(work: string): boolean {
  return hasDatabase(indexFolder(work));
}

/** "Contratti" and "contratti" are one topic. */
function topicName(topic: string): string {
  const name = topic.normalize().trim().toLowerCase();
  if (!name) throw new UsageError("Manca il nome dell'argomento. Scegline uno breve, come «contratti».");
  return name;
}

/** A name that two different files share tells neither apart, so each goes by its path. */
const CITED_AS = `case when exists (
    select from documenti other
    where other.file = documenti.file and other.percorso <> documenti.percorso and other.impronta <> documenti.impronta)
  then percorso else file end`;

/** In the order of `ids`. A file that is in two topics is quoted once. */
export async function hitsOf(sql: Sql, ids: number[]): Promise<Stored[]> {
  const { rows } = await sql.query<Stored>(
    `select argomento, file, pagina, testo, percorso, impronta from (
       select distinct on (impronta, allegato, pagina, testo)
         argomento, concat_ws(' › ', ${CITED_AS}, allegato) as file, pagina, testo, percorso, impronta, place
       from unnest($1::int[]) with ordinality as found (id, place)
         join passaggi using (id) join documenti on documenti.id = documento
       order by impronta, allegato, pagina, testo, place) as once
     order by place`,
    [ids],
  );
  return rows;
}

async function checked({ percorso, impronta, ...hit }: Stored): Promise<Hit> {
  return (await hashFile(percorso)) === impronta ? hit : { ...hit, cambiato: true };
}

/** Opens the index in `<work>/indice/`, and creates it if needed. With no embedder it uses full text alone. */
export async function openLibrary(work: string, embedder: Embedder | null, signal: AbortSignal): Promise<Library> {
  const folder = indexFolder(work);
  const { sql, close } = await openDatabase(folder, MIGRATIONS).catch((error: unknown) => {
    if (!(error instanceof UnusableDatabase)) throw error;
    throw new UserError(
      `${error.message} Cancella quella cartella e indicizza di nuovo: i documenti non sono lì dentro.`,
    );
  });
  let claimed = false;

  /** Not on opening: listing and forgetting topics work with any model. */
  async function claim(): Promise<void> {
    if (embedder && !claimed) await claimIndex(sql, embedder, folder, signal);
    claimed = true;
  }

  async function complete(onProgress?: OnProgress): Promise<void> {
    await claim();
    if (embedder) await addVectors(sql, embedder, folder, signal, onProgress);
  }

  return {
    async index(topic, paths, onProgress) {
      const name = topicName(topic);
      // The logs quote documents and questions, and would be found in their place.
      const files = listFiles(paths, [folder, join(work, "registri")]);
      await claim();
      const report = await indexFiles({ sql, folder }, name, files, signal, onProgress);
      await complete(onProgress);
      // The embedded Postgres has no background process to reuse the space of old rows.
      await sql.exec("vacuum analyze documenti, passaggi");
      return report;
    },
    complete,
    async topics() {
      const query = "select argomento as nome, count(*)::int as documenti from documenti group by 1 order by 1";
      return (await sql.query<{ nome: string; documenti: number }>(query)).rows;
    },
    async search(question, { topic, limit = 5 } = {}) {
      const asked = question.trim().slice(0, LONGEST_QUESTION);
      if (!asked) return [];
      await complete();
      const vector = (await embedder?.embed([asked], "domanda", signal))?.[0];
      const inTopic = topic && {
        where: "documento in (select id from documenti where argomento = $1)",
        params: [topicName(topic)],
      };
      const hits = await hitsOf(sql, await rank(sql, { ...PASSAGES, ...inTopic }, asked, vector));
      return Promise.all(hits.slice(0, limit).map(checked));
    },
    async forget(topic) {
      const { affectedRows } = await sql.query("delete from documenti where argomento = $1", [topicName(topic)]);
      return Boolean(affectedRows);
    },
    close,
  };
}
