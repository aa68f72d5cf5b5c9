import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { z } from "zod";
import { type Tool, ToolError } from "../../agent/tool.ts";
import { checkLimit } from "../../documents/problems.ts";
import { UserError } from "../../errors.ts";
import { added, type Change, edited } from "../changes.ts";
import { occurrenceAfter } from "../dates/recurrence.ts";
import { unusedDay } from "../dates/said-day.ts";
import { NEVER, saidWhen } from "../dates/when.ts";
import { itemNamed, projectIfNamed, sameName } from "../names.ts";
import { type Attachment, type Item, nextId, type Office, rowOf } from "../rows.ts";
import { NeedsAnswer, saidPath } from "../said.ts";
import { sayItem } from "../wording.ts";
import { NAME, type OfficeTurn, optional, TEXT, WHEN, writing } from "./define.ts";

/** A closed project has taught its procedure, so its tasks stay as they were until it is opened again. */
function openProject(office: Office, name: string | undefined): number | null {
  const project = projectIfNamed(office, name);
  if (project?.stato === "chiuso")
    throw new NeedsAnswer(`Il progetto «${project.nome}» è chiuso. Vuoi prima riaprirlo?`);
  return project?.id ?? null;
}

function isTwin(a: Item, b: Pick<Item, "testo" | "data" | "ora" | "progetto">): boolean {
  return a.progetto === b.progetto && a.data === b.data && a.ora === b.ora && sameName(a.testo, b.testo);
}

/** The occurrence that follows one that is done. Reopening it and marking it again adds no second one. */
function following(done: Item, { voci }: Office): Change[] {
  if (!done.ogni || !done.data) return [];
  const next: Item = {
    ...done,
    id: nextId(voci),
    data: occurrenceAfter(done.ogni, done.data),
    stato: "aperto",
    ordine: null,
  };
  return voci.some((one) => isTwin(one, next)) ? [] : [added("voci", next)];
}

export function addItem(turn: OfficeTurn): Tool {
  const input = z.object({
    tipo: z.enum(["compito", "scadenza", "memo"]),
    testo: TEXT,
    quando: WHEN,
    progetto: optional(NAME),
  });
  const description = "Aggiunge un compito (cosa da fare), una scadenza (termine) o un memo (appunto).";
  return writing(turn, { name: "aggiungi", description, input }, ({ tipo, testo, quando, progetto }, office) => {
    const { words: said, ...when } = quando ? saidWhen(quando, turn) : { ...NEVER, words: undefined };
    if (tipo === "scadenza" && !when.data) throw new NeedsAnswer(`Quando scade «${testo}»?`);
    const row = { tipo, testo, ...when, progetto: openProject(office, progetto) };
    const twin = office.voci.find((one) => one.stato === "aperto" && isTwin(one, row));
    if (twin) throw new ToolError(`c'è già: ${sayItem(office, twin)}.`);
    const dated = turn.written.filter(({ after }) => after && "data" in after && after.data).map(({ words }) => words);
    const words = said ?? (tipo === "compito" ? unusedDay(turn, dated) : undefined);
    return [added("voci", { id: nextId(office.voci), ...row, stato: "aperto", ordine: null }, words)];
  });
}

export function changeItem(turn: OfficeTurn): Tool {
  const input = z.object({
    voce: TEXT,
    progetto: optional(NAME),
    stato: optional(z.enum(["fatto", "annullato", "aperto"])),
    quando: WHEN,
    nuovo_testo: optional(TEXT),
    nuovo_progetto: optional(NAME),
  });
  const description = "Cambia un compito, una scadenza o un memo che esiste già.";
  return writing(turn, { name: "aggiorna", description, input }, (given, office) => {
    const within = projectIfNamed(office, given.progetto)?.id;
    const frozen = (item: Item): boolean =>
      item.tipo === "compito" && rowOf(office.progetti, item.progetto)?.stato === "chiuso";
    const pool = office.voci.filter((item) =>
      within ? item.progetto === within : !frozen(item) || /\d/.test(given.voce),
    );
    const item = itemNamed(pool, given.voce, (one) => sayItem(office, one), given.stato);
    if (frozen(item)) openProject(office, rowOf(office.progetti, item.progetto)?.nome);

    const undated = /\bsenza data\b/i.test(given.quando ?? "");
    if (undated && item.tipo === "scadenza") throw new ToolError("una scadenza deve avere una data. Puoi annullarla.");
    const { words, ...when } = given.quando && !undated ? saidWhen(given.quando, turn, item) : { words: undefined };
    const stato = given.stato ?? item.stato;
    const last = office.voci.reduce((highest, { ordine }) => Math.max(highest, ordine ?? 0), 0);
    const fields = {
      stato,
      ordine: stato === "fatto" ? (item.ordine ?? last + 1) : null,
      testo: given.nuovo_testo ?? item.testo,
      ...(undated ? NEVER : when),
      progetto: openProject(office, given.nuovo_progetto) ?? item.progetto,
    };
    const finishes = item.stato === "aperto" && stato === "fatto";
    return [...edited("voci", item, fields, words), ...(finishes ? following({ ...item, ...fields }, office) : [])];
  });
}

/** Taken before the gate and checked after it, so that what is attached is the file that was shown. */
function fingerprint(path: string): string {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new UserError("Indica un file, non una cartella.");
    checkLimit("fileBytes", stats.size);
    return createHash("sha256").update(readFileSync(path)).digest("hex");
  } catch (error) {
    const remedy = error instanceof UserError ? error.message : "Controlla il nome, o trascina qui il file dal Finder.";
    throw new NeedsAnswer(`Non riesco ad aprire «${path}». ${remedy}`);
  }
}

export function attach(turn: OfficeTurn): Tool {
  const input = z.object({ file: TEXT, progetto: optional(NAME) });
  return writing(turn, { name: "allega", description: "Allega un file.", input }, (given, office) => {
    if (turn.base === null) throw new ToolError("i file si allegano dal computer su cui stanno.");
    const percorso = saidPath(given.file, turn, turn.base);
    const progetto = projectIfNamed(office, given.progetto)?.id ?? null;
    const impronta = fingerprint(percorso);
    const known = office.documenti.find((one) => one.percorso === percorso && one.progetto === progetto);
    if (known) return edited("documenti", known, { impronta });
    return [added("documenti", { id: nextId(office.documenti), percorso, impronta, progetto })];
  });
}

/** Only a slash command calls it: a model has no tool that removes anything. */
export function detach(turn: OfficeTurn): Tool {
  const input = z.object({ documento: TEXT });
  return writing(turn, { name: "stacca", description: "", input }, ({ documento }, { documenti }) => {
    const isIt = ({ id, percorso }: Attachment): boolean =>
      [String(id), percorso, basename(percorso)].includes(documento);
    const [before, other] = documenti.filter(isIt);
    if (before && !other) return [{ table: "documenti", before, after: null }];
    throw new ToolError(
      `«${documento}» ${other ? "può essere più di un" : "non è un"} documento allegato. Scrivi il numero che vedi con /documenti.`,
    );
  });
}
