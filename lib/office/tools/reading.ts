import { basename } from "node:path";
import { z } from "zod";
import type { Tool } from "../../agent/tool.ts";
import { hashFile } from "../../documents/hash.ts";
import { oneLine } from "../../text/one-line.ts";
import { limitDay } from "../dates/limit.ts";
import { itemLine, LISTS, list, projectLine } from "../lists.ts";
import { projectIfNamed } from "../names.ts";
import { type Attachment, type Item, type Project, rowOf } from "../rows.ts";
import { type Hit, search } from "../search.ts";
import { sayProject } from "../wording.ts";
import { line, NAME, type OfficeTurn, optional, reading, WHEN } from "./define.ts";

export function listRows(turn: OfficeTurn): Tool {
  const input = z.object({
    cosa: z.enum(LISTS),
    progetto: optional(NAME),
    entro: WHEN,
  });
  const description = "Mostra un elenco. Tra le scadenze ci sono anche quelle dei contratti.";
  return reading(turn, { name: "elenca", description, input }, ({ cosa, progetto, entro }) => {
    const { office } = turn.database;
    const project = projectIfNamed(office, progetto);
    return list(cosa, { ...turn, office, project, until: entro ? limitDay(entro, turn) : undefined });
  });
}

async function hitLines(
  { tabella, riga, luogo, testo }: Hit,
  { database: { office }, today }: OfficeTurn,
): Promise<string[]> {
  if (tabella === "voci") return [itemLine(office, rowOf(office.voci, riga) as Item, today)];
  if (tabella === "progetti") return [projectLine(office, rowOf(office.progetti, riga) as Project)];
  if (tabella === "procedure") return [`Procedura «${rowOf(office.procedure, riga)?.nome}»`];
  const { percorso, impronta, progetto } = rowOf(office.documenti, riga) as Attachment;
  const stale = (await hashFile(percorso)) !== impronta;
  return [
    `Documento «${basename(percorso)}»${luogo ? `, ${luogo}` : ""} (${sayProject(office, progetto)})`,
    ...(stale ? ["  ! Il file è cambiato o non c'è più: questo è il testo di quando è stato allegato."] : []),
    ...(luogo ? [`  «${testo}»`] : []),
  ];
}

export function searchRows(turn: OfficeTurn): Tool {
  const input = z.object({ parole: line(300) });
  const description = "Cerca un'informazione in memo, compiti, scadenze, progetti e documenti allegati.";
  return reading(turn, { name: "cerca", description, input }, async ({ parole }) => {
    const sql = turn.database.sql();
    const hits = sql ? await search(sql, parole, await turn.embedder(), turn.signal) : [];
    const lines = (await Promise.all(hits.map((hit) => hitLines(hit, turn)))).flat();
    if (lines.length === 0) return `Non trovo niente per «${parole}».`;
    // A document's own line breaks could pass for lines of ours.
    const indented = lines.map((text) => `  ${text.startsWith("  ") ? "  " : ""}${oneLine(text)}`);
    return [`Risultati per «${parole}»`, ...indented].join("\n");
  });
}
