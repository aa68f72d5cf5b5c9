// What a model may choose from. It is all found in the user's own words, so a date or a project that nobody named
// cannot be written.
import type { Day } from "../../calendar/days.ts";
import { fold } from "../../text/sentences.ts";
import { whensIn } from "../dates/when.ts";
import { stemsOf, wordsOf } from "../names.ts";
import { type Item, type Office, type Project, rowOf } from "../rows.ts";

export interface Offered {
  whens: string[];
  projects: string[];
  procedures: string[];
  /** By an item's text, what tells the tool which one it is: its number, or the same text if several have it. */
  items: Map<string, string>;
  /** The actions that could only be a mistake for this message. */
  ruledOut: string[];
}

/** For an item that goes into the project that the same message creates. */
export const NEW_PROJECT = "quello nuovo";

export const NO_DATE = "senza data";

const MOST = 4;
/** Stems that say nothing of which row is meant. */
const VAGUE = /^(?:nuov|due|tre|tutt)$/;
const ASKS_FOR_A_NOTE = /\b(?:memo|promemoria|nota|annot\w+|appunt(?:[oai]|ati|are)|a mente|presente|che)\b/;

/** «scatole» recalls «scatoloni», but «libretto» does not recall «libreria». */
function recalls(a: string, b: string): boolean {
  return a === b || (Math.min(a.length, b.length) >= 5 && (a.startsWith(b) || b.startsWith(a)));
}

/** The share of a name's words that the message has. */
function shareIn(stems: string[], name: string): number {
  const own = stemsOf(name).filter((stem) => stem.length > 2 && !VAGUE.test(stem));
  return own.filter((stem) => stems.some((other) => recalls(stem, other))).length / (own.length || 1);
}

function best<Row>(rows: Row[], score: (row: Row) => number): Row[] {
  const scored = rows.map((row) => ({ row, score: score(row) })).filter((one) => one.score > 0);
  return scored.sort((a, b) => b.score - a.score).map(({ row }) => row);
}

function itemsIn(text: string, office: Office, projects: Project[], recent: number[]): Item[][] {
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
  return texts.map((testo) => {
    const same = likely.filter((item) => item.testo === testo);
    return [isNumbered, isInProject].map((test) => same.filter(test)).find(({ length }) => length) ?? same;
  });
}

/** The share of a name that a text has. A short word must be there as it is: «fare» is not «Faro». A year is no name. */
export function shareNamed(text: string, name: string): number {
  const [words, stems, own] = [wordsOf(text), stemsOf(text), wordsOf(name)];
  const said = own.filter((word) => words.includes(word) || (word.length > 4 && shareIn(stems, word) > 0));
  return said.length === own.length || said.some((word) => /\D/.test(word)) ? said.length / own.length : 0;
}

function namedIn<Row extends { nome: string }>(text: string, rows: Row[], least: number): Row[] {
  return best(rows, ({ nome }) => shareNamed(text, nome))
    .filter(({ nome }) => shareNamed(text, nome) >= least)
    .slice(0, MOST);
}

function ruledOutBy(text: string, items: Item[], projects: Project[], whens: string[], procedures: string[]): string[] {
  const says = (words: RegExp): boolean => words.test(fold(text));
  const isPossible = {
    // A day or a procedure would be lost in a memo's text, so then the user must ask for one.
    nuovo_memo: (whens.length === 0 && !says(/procedura/)) || says(ASKS_FOR_A_NOTE),
    riapri_voce: items.some(({ stato }) => stato !== "aperto"),
    cambia_data: items.length > 0,
    cambia_testo: items.length > 0,
    cambia_progetto: items.length > 0,
    riapri_progetto: projects.some(({ stato }) => stato === "chiuso"),
    chiudi_progetto: projects.length > 0 || says(/progett|chiud|archivi/),
    cerca: whens.length === 0 || says(/\?|cerc|trov|dimmi/),
    rinomina_progetto: projects.length > 0,
    crea_progetto: procedures.length > 0 || says(/progett|pratic/),
    // Naming a procedure that exists starts a project from it, unless the message is about its steps.
    crea_procedura: says(procedures.length > 0 ? /\bpass[io]\b/ : /procedur/),
    allega: says(/alleg|\w\.[a-z]\w{1,3}\b/),
  };
  return Object.entries(isPossible).flatMap(([action, possible]) => (possible ? [] : action));
}

/** `said` has the latest message first. `recent` are the items that the one before wrote, for «spostalo a domani». */
export function offeredBy(said: string[], today: Day, office: Office, recent: number[] = []): Offered {
  const text = said.join("\n");
  const projects = namedIn(text, office.progetti, 0.5);
  const items = itemsIn(text, office, projects, recent);
  const names = projects.map(({ nome }) => nome);
  const procedures = namedIn(text, office.procedure, 0.6).map(({ nome }) => nome);
  const undated = /\b(?:senza|togli\w*(?: \S+)?) (?:la )?data\b/i.test(text) ? [NO_DATE] : [];
  // An answer's date replaces the one that was asked about.
  const whens = said.map((message) => whensIn(message, today)).find(({ length }) => length > 0) ?? [];
  return {
    whens: [...whens, ...undated],
    projects: names.length === 0 && /progetto/i.test(text) ? [NEW_PROJECT] : names,
    procedures,
    items: new Map(items.map(([first, other]) => [(first as Item).testo, other ? other.testo : String(first?.id)])),
    ruledOut: ruledOutBy(text, items.flat(), projects, whens, procedures),
  };
}
