import type { PGlite } from "@electric-sql/pglite";
import { UserError } from "../errors.ts";
import { BATCH, type Embedder } from "../model/embedding.ts";
import { checkRoom } from "./health.ts";
import type { OnProgress } from "./indexing.ts";
import { vectorParam } from "./query.ts";

/** A name can be given to any file. What a model makes of one fixed sentence tells it apart from the others. */
const SAMPLE = "Il contratto si rinnova di anno in anno, salvo disdetta.";

/** Two servers, or two quantisations, give one model's vectors a little differently. */
const SAME_MODEL = 0.95;

async function isSame(sql: PGlite, name: string, sample: number[]): Promise<boolean> {
  const { rows } = await sql.query(
    `select from modello where nome = $1 and
       case when vector_dims(campione) = vector_dims($2::vector) then 1 - (campione <=> $2::vector) > ${SAME_MODEL} end`,
    [name, vectorParam(sample)],
  );
  return rows.length > 0;
}

/** Vectors from two models cannot be compared, and the comparison would not fail: it would find the wrong passages. */
export async function claimIndex(sql: PGlite, embedder: Embedder, folder: string, signal: AbortSignal): Promise<void> {
  const [sample = []] = await embedder.embed([SAMPLE], "documento", signal);
  if (await isSame(sql, embedder.name, sample)) return;
  const { rows } = await sql.query<{ nome: string }>(
    "select nome from modello where exists (select from passaggi where vettore is not null)",
  );
  if (rows[0]) {
    const now = rows[0].nome === embedder.name ? "un altro modello con lo stesso nome" : `«${embedder.name}»`;
    throw new UserError(
      `L'indice è stato costruito con il modello di embedding «${rows[0].nome}», e ora stai usando ${now}. ` +
        "Scegli quello di prima con --embedding, oppure cerca solo per parole con --embedding nessuno. " +
        `Per cambiare modello, cancella la cartella «${folder}» e indicizza di nuovo: i documenti non sono lì dentro.`,
    );
  }
  await sql.query("with old as (delete from modello) insert into modello values ($1, $2)", [
    embedder.name,
    vectorParam(sample),
  ]);
}

/** Gives a vector to every passage that lacks one. Each batch is saved, so an interruption loses little. */
export async function addVectors(
  sql: PGlite,
  embedder: Embedder,
  folder: string,
  signal: AbortSignal,
  onProgress?: OnProgress,
): Promise<void> {
  const missing = (await sql.query<{ id: number }>("select id from passaggi where vettore is null order by id")).rows;
  for (let done = 0; done < missing.length; done += BATCH) {
    signal.throwIfAborted();
    checkRoom(folder, 0);
    const { rows } = await sql.query<{ id: number; file: string; text: string }>(
      `select p.id, file, contesto || E'\\n\\n' || testo as text
       from passaggi p join documenti d on d.id = documento where p.id = any($1) order by p.id`,
      [missing.slice(done, done + BATCH).map(({ id }) => id)],
    );
    onProgress?.(done, missing.length, rows[0]?.file ?? "");
    const vectors = await embedder.embed(
      rows.map(({ text }) => text),
      "documento",
      signal,
    );
    await sql.query(
      "update passaggi set vettore = made::vector from unnest($1::int[], $2::text[]) as new (id, made) where passaggi.id = new.id",
      [rows.map(({ id }) => id), vectors.map(vectorParam)],
    );
  }
}

/** 1 for two vectors that point the same way, and 0 for two with nothing in common. */
export function cosine(a: number[], b: number[]): number {
  const product = a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0);
  return product / (Math.hypot(...a) * Math.hypot(...b) || 1);
}
