// A line that starts with a slash calls the same tools, through the same gate, with no model.

import { UsageError } from "../errors.ts";
import type { ToolCall } from "../model/types.ts";
import { oneLine } from "../text/one-line.ts";
import { fold } from "../text/sentences.ts";
import { phrasesIn } from "./dates/phrases.ts";
import { isProject } from "./names.ts";
import type { Office } from "./rows.ts";

interface Command {
  /** What follows the name. Bars separate the parts, and brackets mark those that may be left out. */
  usage: string;
  tool: string;
  /** The argument that each part fills. */
  fields: string[];
  fixed?: object;
}

const adding = (tipo: string, usage: string, fields: string[]): Command => ({
  usage,
  tool: "aggiungi",
  fields,
  fixed: { tipo },
});
const marking = (stato: string): Command => ({
  usage: "voce [| progetto]",
  tool: "aggiorna",
  fields: ["voce", "progetto"],
  fixed: { stato },
});
const setting = (usage: string, field: string): Command => ({
  usage: `voce | ${usage}`,
  tool: "aggiorna",
  fields: ["voce", field],
});
const closing = (stato: string): Command => ({
  usage: "progetto",
  tool: "aggiorna_progetto",
  fields: ["progetto"],
  fixed: { stato },
});
const listing = (cosa: string): Command => ({
  usage: "[progetto]",
  tool: "elenca",
  fields: ["progetto"],
  fixed: { cosa },
});

const COMMANDS = new Map<string, Command>(
  Object.entries({
    compito: adding("compito", "testo [| quando | progetto]", ["testo", "progetto", "quando"]),
    scadenza: adding("scadenza", "testo | quando [| progetto]", ["testo", "quando", "progetto"]),
    memo: adding("memo", "testo [| progetto]", ["testo", "progetto"]),
    fatto: marking("fatto"),
    annulla: marking("annullato"),
    rifai: marking("aperto"),
    rimanda: setting("quando, oppure «senza data»", "quando"),
    correggi: setting("nuovo testo", "nuovo_testo"),
    sposta: setting("nuovo progetto", "nuovo_progetto"),
    progetto: { usage: "nome [| procedura]", tool: "crea_progetto", fields: ["nome", "procedura"] },
    chiudi: closing("chiuso"),
    riapri: closing("aperto"),
    rinomina: { usage: "progetto | nuovo nome", tool: "aggiorna_progetto", fields: ["progetto", "nuovo_nome"] },
    procedura: { usage: "nome | passo [| passo | …]", tool: "crea_procedura", fields: ["nome", "passi"] },
    allega: { usage: "file [| progetto]", tool: "allega", fields: ["file", "progetto"] },
    stacca: { usage: "documento, con il suo numero o il nome del file", tool: "stacca", fields: ["documento"] },
    cerca: { usage: "parole", tool: "cerca", fields: ["parole"] },
    tutto: listing("tutto"),
    progetti: listing("progetti"),
    compiti: listing("compiti"),
    scadenze: { usage: "[entro quando]", tool: "elenca", fields: ["entro"], fixed: { cosa: "scadenze" } },
    appunti: listing("memo"),
    documenti: listing("documenti"),
    procedure: { usage: "", tool: "elenca", fields: [], fixed: { cosa: "procedure" } },
    varianti: { usage: "[progetto]", tool: "varianti", fields: ["progetto"] },
  }),
);

export const HELP = [
  "Comandi, che funzionano anche senza modello",
  ...[...COMMANDS].map(([name, { usage }]) => `  /${name} ${usage}`),
  "  /aiuto",
  "  /esci",
  "«voce» è il testo di un compito, di una scadenza o di un memo, oppure il suo numero.",
].join("\n");

export const asksForHelp = (message: string): boolean => /^\/?(?:aiuto|help|\?)$/i.test(message.trim());

/** A path dragged to the start of a message, such as /Users/…, is not a command. */
export function isCommand(message: string): boolean {
  return /^\/[^\s/]*(?:\s|$)/.test(message);
}

/** A task's project and day may come in either order, and each may be left out. */
function inTaskOrder([text = "", first = "", second = ""]: string[], office: Office): string[] {
  const isDay = (part: string): boolean => phrasesIn(part).length > 0 && !isProject(office, part);
  const swapped = first ? isDay(first) && !isDay(second) : second !== "" && phrasesIn(second).length === 0;
  return swapped ? [text, second, first] : [text, first, second];
}

/** Pasted lines as messages: each command starts one, and any other line continues the one before. */
export function messagesIn(lines: string[]): string[] {
  const text = lines.map((line) => `${isCommand(line) ? "\n" : " "}${line}`).join("");
  return text.split("\n").map(oneLine).filter(Boolean);
}

export function callFor(message: string, office: Office): Omit<ToolCall, "id"> {
  const [, typed = "", rest = ""] = /^\/(\S*)\s*(.*)/s.exec(message) ?? [];
  const command = COMMANDS.get(fold(typed));
  if (!command) throw new UsageError(`Il comando «/${typed}» non esiste. Per l'elenco scrivi /aiuto.`);
  const { usage, tool, fields, fixed } = command;
  const parts = rest
    ? rest
        .replace(/[\s|]+$/, "")
        .split("|")
        .map((part) => part.trim())
    : [];
  const needed = usage
    .replace(/\[.*/, "")
    .split("|")
    .filter((part) => part.trim());
  if (needed.some((_, index) => !parts[index]) || (parts.length > fields.length && !fields.includes("passi"))) {
    throw new UsageError(`Si scrive così: /${fold(typed)} ${usage}`);
  }
  const values = fold(typed) === "compito" ? inTaskOrder(parts, office) : parts;
  const given = fields.map((field, index) => [field, field === "passi" ? values.slice(index) : values[index]]);
  return { name: tool, arguments: { ...fixed, ...Object.fromEntries(given) } };
}
