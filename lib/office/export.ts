// The office's rows as JSON: what `--esporta` prints, what `--importa` reads, and the copy kept after each write.
import { join } from "node:path";
import { z } from "zod";
import { calendarDay } from "../calendar/days.ts";
import { keepCopy } from "../copies.ts";
import { UserError } from "../errors.ts";
import { isStored, load, type Store, save } from "../store.ts";
import { EMPTY, type Office } from "./rows.ts";

const id = z.int().positive();
const steps = z.array(z.string());
const recurrence = z.object({
  n: z.int().positive(),
  unita: z.enum(["giorni", "settimane", "mesi", "anni"]),
  dal: calendarDay,
  fine_mese: z.boolean(),
});

const Export = z.object({
  /** Only in the automatic copy. */
  revisione: z.int().default(0),
  procedure: z.array(z.object({ id, nome: z.string(), passi: steps })),
  progetti: z.array(
    z.object({ id, nome: z.string(), stato: z.enum(["aperto", "chiuso"]), procedura: id.nullable(), passi: steps }),
  ),
  voci: z.array(
    z.object({
      id,
      tipo: z.enum(["compito", "scadenza", "memo"]),
      testo: z.string(),
      data: calendarDay.nullable(),
      ora: z.iso.time({ precision: -1 }).nullable().default(null),
      ogni: recurrence.nullable().default(null),
      stato: z.enum(["aperto", "fatto", "annullato"]),
      progetto: id.nullable(),
      ordine: z.int().nullable(),
    }),
  ),
  documenti: z.array(z.object({ id, percorso: z.string(), impronta: z.string(), progetto: id.nullable() })),
  deviazioni: z.array(
    z.object({
      id,
      procedura: id,
      tipo: z.enum(["in_piu", "mancante", "fuori_ordine"]),
      passo: z.string(),
      dopo: z.string().nullable(),
      approvata: z.boolean(),
    }),
  ),
  osservazioni: z.array(z.object({ id, deviazione: id, progetto: id })),
});
export type Export = Office & { revisione: number };

function storeAt(path: string, remedy: string): Store<Export> {
  return { path, format: 1, schema: Export, empty: { ...EMPTY, revisione: 0 }, remedy };
}

export function readExport(path: string): Export {
  if (!isStored(path))
    throw new UserError(`Non trovo «${path}». Controlla il nome, o trascina qui il file dal Finder.`);
  return load(storeAt(path, "Serve un file scritto da «ufficio --esporta», o una copia presa da ufficio/copie/."));
}

export const copyPath = (folder: string): string => join(folder, "ufficio.json");

const copyStore = (folder: string): Store<Export> =>
  storeAt(copyPath(folder), "Spostalo altrove: se il database si apre, lo riscrivo.");

/** Undefined if there is none. */
export function readCopy(folder: string): Export | undefined {
  return isStored(copyPath(folder)) ? load(copyStore(folder)) : undefined;
}

/** Postgres does not force its writes to the disk here, and this does. */
export function writeCopy(folder: string, rows: Export): void {
  save(copyStore(folder), rows);
  keepCopy(copyPath(folder));
}
