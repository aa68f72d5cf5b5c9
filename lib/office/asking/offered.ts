// What a model may choose from. It is all found in the user's own words, so a date or a project that nobody named
// cannot be written.
import type { Day } from "../../calendar/days.ts";
import { fold } from "../../text/sentences.ts";
import { whensIn } from "../dates/when.ts";
import { stemsOf } from "../names.ts";
import { type Item, type Office, type Project, rowOf } from "../rows.ts";

export interface Offered {
  whens: string[];
  projects: string[];
  procedures: string[];
  /** By an item's text, what tells the tool which one it is: its number, or the same text if several have it. */
  items: Map<string, string>;
}

/** For an item that goes into the project that the same message creates. */
export const NEW_PROJECT = "quello nuovo";

const MOST = 4;

/** «scatole» recalls «scatoloni», and «firma» «firmare». */
function recalls(a: string, b: string): boolean {
  return a === b || (Math.min(a.length, b.length) >= 5 && a.slice(0, 5) === b.slice(0, 5));
}

/** The share of a name's words that the message has. */
function shareIn(stems: string[], name: string): number {
  const own = stemsOf(name).filter((stem) => stem.length > 2);
  return own.filter((stem) => stems.some((other) => recalls(stem, other))).length / (own.length || 1);
}

function best<Row>(rows: Row[], score: (row: Row) => number): Row[] {
  const scored = rows.map((row) => ({ row, score: score(row) })).filter((one) => one.score > 0);
  return scored.sort((a, b) => b.score - a.score).map(({ row }) => row);
}

function itemsIn(text: string, office: Office, projects: Project[], recent: number[]): Offered["items"] {
  const stems = stemsOf(text);
  const numbers = [
    ...fold(text).matchAll(/(?:\b(?:compito|scadenza|memo|voce|numero|n\.?) |#|^(?:il |la )?)(\d+)\b/gm),
  ];
  const isNumbered = ({ id }: Item): boolean => numbers.some(([, number]) => Number(number) === id);
  const isInProject = ({ progetto }: Item): boolean => projects.some(({ id }) => id === progetto);
  const score = (item: Item): number => {
    if (isNumbered(item)) return 9;
    if (item.tipo === "compito" && rowOf(office.progetti, item.progetto)?.stato === "chiuso") return 0;
    // A verb alone points at nothing: «ho chiamato la banca» is not about «Chiamare il notaio».
    const share = shareIn(stems, isInProject(item) ? item.testo : item.testo.replace(/^\p{L}+[aei]re /u, ""));
    const found = share + Number(recent.includes(item.id)) / 10;
    return found && found + Number(item.stato === "aperto");
  };
  const likely = best(office.voci, score);
  const texts = [...new Set(likely.map(({ testo }) => testo))].slice(0, MOST);
  return new Map(
    texts.map((testo) => {
      const same = likely.filter((item) => item.testo === testo);
      const [only, other] =
        [isNumbered, isInProject].map((test) => same.filter(test)).find(({ length }) => length) ?? same;
      return [testo, only && !other ? String(only.id) : testo];
    }),
  );
}

/** `said` has the latest message first. `recent` are the items that the one before wrote, for «spostalo a domani». */
export function offeredBy(said: string[], today: Day, office: Office, recent: number[] = []): Offered {
  const text = said.join("\n");
  const stems = stemsOf(text);
  const projects = best(office.progetti, ({ nome }) => (shareIn(stems, nome) >= 0.5 ? shareIn(stems, nome) : 0)).slice(
    0,
    MOST,
  );
  const names = projects.map(({ nome }) => nome);
  const procedures = office.procedure.filter(({ nome }) => shareIn(stems, nome) > 0.5).map(({ nome }) => nome);
  const undated = /\b(?:senza|togli\w*(?: \S+)?) (?:la )?data\b/i.test(text) ? ["senza data"] : [];
  // An answer's date replaces the one that was asked about.
  const whens = said.map((message) => whensIn(message, today)).find(({ length }) => length > 0) ?? [];
  return {
    whens: [...whens, ...undated],
    projects: names.length === 0 && /progett/i.test(text) ? [NEW_PROJECT] : names,
    procedures,
    items: itemsIn(text, office, projects, recent),
  };
}
