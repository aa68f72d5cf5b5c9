// The kinds of value that a task can ask for: how each is found in a text, typed by a person, and written.
import { z } from "zod";
import { calendarDay } from "../calendar/days.ts";
import { Length, sameLength } from "../calendar/lengths.ts";
import { findNumbers } from "../text/amounts.ts";
import { sayDay, sayEuro, sayLength } from "../text/italian.ts";
import { IN_WORDS, readNumber } from "../text/numbers.ts";
import { oneLine } from "../text/one-line.ts";
import { matches, pattern } from "../text/pattern.ts";
import { fold } from "../text/sentences.ts";
import { readDay, readLength } from "../text/typed.ts";
import { findValues } from "../text/values.ts";

export const Value = z.discriminatedUnion("tipo", [
  z.object({ tipo: z.literal("testo"), valore: z.string() }),
  z.object({ tipo: z.literal("data"), valore: calendarDay }),
  z.object({ tipo: z.literal("durata"), valore: Length }),
  z.object({ tipo: z.enum(["euro", "numero"]), valore: z.number() }),
]);
export type Value = z.infer<typeof Value>;
export type Kind = Value["tipo"];

/** What a person might type for each kind. */
export const EXAMPLES: Record<Kind, string> = {
  testo: "Brilla S.n.c.",
  data: "5 marzo 2027",
  durata: "30 giorni",
  euro: "1.220,50",
  numero: "12",
};

export interface Found {
  value: Value;
  from: number;
  to: number;
  /** It can be read in two ways, as "60 (novanta) giorni" can. */
  twofold?: boolean;
}

/** «Un» is left out: it is mostly an article. */
function numbersInWords(folded: string): { euro: number; from: number; to: number }[] {
  return matches(folded, pattern`\b(?!un[oa]?\b)${IN_WORDS}\b`)
    .map(({ 0: words, index }) => ({ euro: readNumber(words), from: index, to: index + words.length }))
    .filter(({ euro }) => !Number.isNaN(euro));
}

/** Every value of a kind in a folded text. Any words are a text, so those cannot be listed. */
export function valuesIn(folded: string, kind: Exclude<Kind, "testo">): Found[] {
  if (kind === "euro" || kind === "numero") {
    const numbers = [...findNumbers(folded), ...(kind === "numero" ? numbersInWords(folded) : [])];
    return numbers.map(({ euro, from, to }) => ({ value: { tipo: kind, valore: euro }, from, to }));
  }
  return findValues(folded).flatMap((one): Found[] => {
    const place = { from: one.from, to: one.to, twofold: "other" in one && Boolean(one.other) };
    if (kind === "data" && one.kind === "date") return [{ value: { tipo: kind, valore: one.day }, ...place }];
    return kind === "durata" && one.kind === "length" ? [{ value: { tipo: kind, valore: one.length }, ...place }] : [];
  });
}

/** Undefined unless the words are one whole value of that kind. */
export function readTyped(typed: string, kind: Kind): Value | undefined {
  const words = oneLine(typed);
  const number = /^(?:€|euro?)? ?-?[\d.,']+ ?(?:€|euro?)?$/i.test(words)
    ? findNumbers(words.replace(/[^-\d.,']/g, ""))
    : numbersInWords(fold(words)).filter(({ from, to }) => to - from === words.length);
  const read = { testo: words || undefined, data: readDay(words), durata: readLength(words) };
  const valore =
    kind === "euro" || kind === "numero" ? (number.length === 1 ? number[0]?.euro : undefined) : read[kind];
  return Value.safeParse({ tipo: kind, valore }).data;
}

export const wordsOf = (text: string): string[] => fold(text).match(/[\p{L}\d]+/gu) ?? [];

export function sameValue(a: Value | null, b: Value | null): boolean {
  if (a?.tipo === "durata" && b?.tipo === "durata") return sameLength(a.valore, b.valore);
  if (a?.tipo === "testo" && b?.tipo === "testo") return wordsOf(a.valore).join() === wordsOf(b.valore).join();
  return a?.valore === b?.valore;
}

export function sayValue(value: Value | null | undefined): string {
  if (!value) return "non indicato";
  if (value.tipo === "testo") return value.valore;
  if (value.tipo === "data") return sayDay(value.valore);
  if (value.tipo === "durata") return sayLength(value.valore);
  return value.tipo === "euro" ? sayEuro(value.valore) : value.valore.toLocaleString("it");
}
