// People never say a name twice in the same way. These are the two tolerances: for finding a row, and for comparing.
import leven from "leven";
import { ToolError } from "../agent/tool.ts";
import { sayList } from "../text/italian.ts";
import { fold } from "../text/sentences.ts";
import type { Item, Office, Procedure, Project } from "./rows.ts";
import { NeedsAnswer } from "./said.ts";

/** Two tasks this similar are the same task. The figure is the published system's. */
export const SAME_TASK = 0.85;

const FILLER = /^(?:il|lo|la|l|i|gli|le|un|uno|una|di|a|da|in|con|su|per|e|(?:de|a|da|ne|su)(?:l|ll[aoe]?|i|gli))$/;
/** How many rows a complaint lists. */
const NAMED = 8;

export function wordsOf(text: string): string[] {
  const words = fold(text.normalize())
    .toLowerCase()
    .match(/[\p{L}\d]+/gu) ?? [text];
  // The last word stays: «Lotto A» is not «Lotto E».
  return words.filter((word, index) => index === words.length - 1 || !FILLER.test(word));
}

export function sameName(a: string, b: string): boolean {
  return wordsOf(a).join(" ") === wordsOf(b).join(" ");
}

/** From 0 to 1. Case, accents and articles do not count. Digits get no tolerance: «rata 1» is not «rata 2». */
export function similarity(a: string, b: string): number {
  const [x, y] = [wordsOf(a).join(" "), wordsOf(b).join(" ")];
  if (String(x.match(/\d+/g)) !== String(y.match(/\d+/g))) return 0;
  return 1 - leven(x, y) / Math.max(x.length, y.length, 1);
}

/** Enough of each word for «chiamato» to find «chiamare». */
export const stemsOf = (text: string): string[] =>
  wordsOf(text).map((word) => word.replace(/(?<=\p{L}{3})(?:[aei]re|[aiu]t[aeio]|[aeio])$/u, ""));

/** The rows that answer to a name, by the strictest test that any of them passes. */
function answering<Row>(rows: Row[], nameOf: (row: Row) => string, given: string): Row[] {
  const within = (part: string, whole: string): boolean => stemsOf(part).every((stem) => stemsOf(whole).includes(stem));
  const tests = [
    (name: string) => sameName(given, name),
    (name: string) => within(given, name),
    (name: string) => Math.abs(name.length - given.length) < 20 && similarity(given, name) >= SAME_TASK,
  ];
  for (const test of tests) {
    const found = rows.filter((row) => test(nameOf(row)));
    if (found.length > 0) return found;
  }
  return [];
}

function only<Row>(found: Row[], all: Row[], given: string, noun: string, say: (row: Row) => string): Row {
  const listed = (rows: Row[]): string =>
    sayList([...rows.slice(-NAMED).map(say), ...(rows.length > NAMED ? ["altro ancora"] : [])]);
  const [row, other] = found;
  if (!row) throw new ToolError(`non trovo ${noun} «${given}».${all.length > 0 ? ` Ci sono: ${listed(all)}.` : ""}`);
  if (other) throw new NeedsAnswer(`Per «${given}» trovo ${listed(found)}. Quale intendi?`);
  return row;
}

const quoted = ({ nome }: { nome: string }): string => `«${nome}»`;

function named<Row extends { nome: string }>(rows: Row[], given: string): Row[] {
  const tries = [given, given.replace(/^(?:il |la )?(?:progetto|procedura) /i, "")];
  return tries.map((name) => answering(rows, ({ nome }) => nome, name)).find((found) => found.length > 0) ?? [];
}

/** The rows still open, if there are any. */
function preferOpen<Row extends { stato: string }>(rows: Row[]): Row[] {
  const open = rows.filter(({ stato }) => stato === "aperto");
  return open.length > 0 ? open : rows;
}

export function projectNamed({ progetti }: Office, given: string): Project {
  return only(preferOpen(named(progetti, given)), preferOpen(progetti), given, "il progetto", quoted);
}

/** For a field that may be left out. */
export function projectIfNamed(office: Office, given: string | undefined): Project | undefined {
  return given ? projectNamed(office, given) : undefined;
}

export function isProject({ progetti }: Office, given: string): boolean {
  return named(progetti, given).length > 0;
}

export function procedureNamed({ procedure }: Office, given: string): Procedure {
  return only(named(procedure, given), procedure, given, "la procedura", quoted);
}

/** By its number or its words, among `items`. */
export function itemNamed(items: Item[], given: string, say: (item: Item) => string, wanted?: Item["stato"]): Item {
  const name = given.replace(/^(?:il |la )?(?:compito|scadenza|memo|voce) /i, "");
  const number = /^(?:#|n\.? ?|numero )?(\d+)(?:$| «)/i.exec(name)?.[1];
  const found = number
    ? items.filter(({ id }) => id === Number(number))
    : ([given, name].map((one) => answering(items, ({ testo }) => testo, one)).find((rows) => rows.length > 0) ?? []);
  // Whoever reopens something means what is not open.
  const likely = found.filter(({ stato }) => (stato === "aperto") !== (wanted === "aperto"));
  return only(likely.length > 0 ? likely : found, preferOpen(items), given, "la voce", say);
}
