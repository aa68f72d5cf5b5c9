import { z } from "zod";
import { defineTool, type Tool, ToolError } from "../agent/tool.ts";
import { UserError } from "../errors.ts";
import { nameOf, openPage, searchDocuments, searchWeb } from "./sources.ts";
import { type LadderTurn, type Source, typedText } from "./turn.ts";
import { urlsIn } from "./web/address.ts";

const words = z.string().trim().min(1).max(500);

const listed = (found: Source[]): string => `Fonti trovate: ${found.map(nameOf).join("; ") || "nessuna"}.`;

function complain(error: unknown): never {
  throw error instanceof UserError ? new ToolError(error.message) : error;
}

/** A query leaves this computer, and the model may have read a contract: only words that the user typed go out. */
function ownWords(turn: LadderTurn, query: string): string {
  const split = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const typed = new Set(split(typedText(turn)));
  const kept = split(query).filter((word) => typed.has(word));
  if (kept.length === 0) throw new ToolError("Il modello voleva cercare parole che non hai scritto, e non ho cercato.");
  return kept.join(" ");
}

export function documentsOn(topics: string[]): string {
  return `contratti, regole, verbali e ogni altro documento dello studio (${topics.join(", ")})`;
}

/** None when there are no documents: a tool that can only fail is a distraction. */
export function documentTools(turn: LadderTurn, topics: string[]): Tool[] {
  const search = defineTool({
    name: "cerca_documenti",
    description: `Cerca in ${documentsOn(topics)}.`,
    // The user's own words search best. The model rewrites them only when they may lean on an earlier turn.
    input: z.object(turn.history.length > 0 ? { domanda: words } : {}) as z.ZodType<{ domanda?: string }>,
    run: async ({ domanda = turn.text }) => listed(await searchDocuments(turn, domanda)),
  });
  return topics.length > 0 ? [search] : [];
}

/** None while the web is off. */
export function webTools(turn: LadderTurn): Tool[] {
  const search = defineTool({
    name: "cerca_web",
    description: "Cerca sul web notizie e informazioni pubbliche recenti.",
    input: z.object({ parole: words }),
    run: ({ parole }) => searchWeb(turn, ownWords(turn, parole)).then(listed, complain),
  });
  const open = defineTool({
    name: "apri_pagina",
    description: "Legge una pagina web indicata dall'utente.",
    input: z.object({ url: z.string() }),
    run: ({ url }) => openPage(turn, url).then(listed, complain),
  });
  return [...(turn.web?.search ? [search] : []), ...(turn.web && urlsIn(typedText(turn)).length > 0 ? [open] : [])];
}
