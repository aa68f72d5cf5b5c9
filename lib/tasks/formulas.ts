// Counts and checks: sums and differences of dates, lengths and numbers. They are read by this grammar, never run.
import { type Day, daysBetween, plusDays } from "../calendar/days.ts";
import { isWorkingDay } from "../calendar/holidays.ts";
import { type Length, noticeDay, plus, roughDays } from "../calendar/lengths.ts";
import { UserError } from "../errors.ts";
import { sayList } from "../text/italian.ts";
import { fold } from "../text/sentences.ts";
import type { Check, OwnTask, Term, Values } from "./task.ts";
import { type Kind, readTyped, sameValue, type Value } from "./values.ts";

export type Known = { name: string; kind: Kind }[];

export const TODAY = "oggi";
const isNumber = (kind: Kind): boolean => kind === "euro" || kind === "numero";

export function named<One extends { name: string }>(typed: string, all: One[]): One | undefined {
  const key = (name: string): string =>
    fold(name)
      .replace(/[\s_]+/g, " ")
      .trim();
  return all.find(({ name }) => key(name) === key(typed));
}

export function unknownName(typed: string, known: Known): UserError {
  return new UserError(`Non conosco «${typed}». Puoi usare: ${sayList(known.map(({ name }) => name))}.`);
}

/** Undefined where the two cannot be added or subtracted. */
function kindAfter(left: Kind, sign: 1 | -1, right: Kind): Kind | undefined {
  if (isNumber(left) && isNumber(right)) return left === "euro" || right === "euro" ? "euro" : "numero";
  if (left !== "data") return undefined;
  return right === "durata" ? "data" : right === "data" && sign < 0 ? "durata" : undefined;
}

export function readFormula(text: string, known: Known): { terms: Term[]; kind: Kind } {
  const terms: Term[] = [];
  let kind: Kind | undefined;
  // A hyphen with no space around it belongs to a date.
  for (const [, mark, words = ""] of `+ ${text}`.matchAll(/(\+|(?<=\s)[-–−](?=\s))(.*?)(?=\+|\s[-–−]\s|$)/g)) {
    const sign = mark === "+" ? 1 : -1;
    const field = named(words, known);
    const value = readTyped(words, "data") ?? readTyped(words, "durata") ?? readTyped(words, "numero");
    const next = field?.kind ?? value?.tipo;
    if (!next && /[*×%]|\s[x/:]\s/.test(words)) throw new UserError("So fare solo somme e sottrazioni, con + e -.");
    if (!next) throw words.trim() ? unknownName(words.trim(), known) : new UserError("Manca un nome o un valore.");
    const result: Kind | undefined = kind ? kindAfter(kind, sign, next) : next;
    if (!result) {
      throw new UserError(
        `Non so fare «${kind} ${mark} ${next}». So sommare e sottrarre numeri, spostare una data di una durata, e sottrarre due date.`,
      );
    }
    terms.push(field ? { sign, name: field.name } : { sign, value: value as Value });
    kind = result;
  }
  return { terms, kind: kind as Kind };
}

const HOLDS: Record<string, (order: number) => boolean> = {
  "<=": (order) => order <= 0,
  ">=": (order) => order >= 0,
  "=": (order) => order === 0,
  "<": (order) => order < 0,
  ">": (order) => order > 0,
};

export function readCheck(said: string, known: Known): Check {
  const forbidden = /^il testo non contiene\s*[«"“]?(.+?)[»"”]?$/i.exec(said)?.[1];
  if (forbidden) return { said, forbidden: forbidden.trim() };
  const [first = "", sign, second = "", ...more] = said
    .replace("≤", "<=")
    .replace("≥", ">=")
    .split(/(<=|>=|[=<>])/);
  if (!sign || more.length > 0)
    throw new UserError("Un controllo fa un solo confronto, con =, <, >, <= oppure >=. Per esempio: data <= oggi");
  const [left, right] = [readFormula(first, known), readFormula(second, known)];
  const comparable = left.kind === right.kind || (isNumber(left.kind) && isNumber(right.kind));
  if (!comparable || (left.kind === "testo" && sign !== "="))
    throw new UserError(
      `Non so confrontare «${left.kind} ${sign} ${right.kind}». Metti lo stesso tipo dalle due parti.`,
    );
  return { said, left: left.terms, sign, right: right.terms };
}

function after(day: Day, length: Length): Day {
  if (length.unita === "giorni_liberi") return plusDays(day, length.n + 1);
  if (length.unita !== "giorni_lavorativi") return plus(day, length);
  let reached = day;
  for (let left = length.n; left > 0; left -= Number(isWorkingDay(reached))) reached = plusDays(reached, 1);
  return reached;
}

function combined(a: Value | null, sign: 1 | -1, b: Value | null): Value | null {
  if (a?.tipo === "data" && b?.tipo === "durata")
    return { tipo: "data", valore: (sign > 0 ? after : noticeDay)(a.valore, b.valore) };
  if (a?.tipo === "data" && b?.tipo === "data")
    return { tipo: "durata", valore: { n: daysBetween(b.valore, a.valore), unita: "giorni" } };
  if (typeof a?.valore !== "number" || typeof b?.valore !== "number") return null;
  const tipo = a.tipo === "euro" || b.tipo === "euro" ? "euro" : "numero";
  return { tipo, valore: Math.round(100 * (a.valore + sign * b.valore)) / 100 };
}

/** Unknown is not zero: with a value missing, so is the result. */
function compute([first, ...rest]: Term[], values: Values): Value | null {
  const of = (term: Term | undefined): Value | null =>
    (term && ("name" in term ? values[term.name] : term.value)) ?? null;
  return rest.reduce((sum, term) => combined(sum, term.sign, of(term)), of(first));
}

/** The fields' values, with today's date and every count. */
export function withCounts({ counts }: OwnTask, fields: Values, today: Day): Values {
  const values: Values = { ...fields, [TODAY]: { tipo: "data", valore: today } };
  for (const { name, terms } of counts) values[name] = compute(terms, values);
  return values;
}

/** Negative if `a` comes before `b`, or is less. */
export function compare(a: Value, b: Value): number {
  const size = ({ valore }: Value): number | string => (typeof valore === "object" ? roughDays(valore) : valore);
  return sameValue(a, b) || size(a) === size(b) ? 0 : size(a) < size(b) ? -1 : 1;
}

/** A check that lacks a value cannot fail. The missing value is a doubt of its own. */
export function fails(check: Check, values: Values, text: string): boolean {
  const flat = (words: string): string => fold(words).replace(/\s+/g, " ");
  if ("forbidden" in check) return flat(text).includes(flat(check.forbidden));
  const [left, right] = [compute(check.left, values), compute(check.right, values)];
  return Boolean(left && right && !HOLDS[check.sign]?.(compare(left, right)));
}

/** The fields on which a check's result depends. */
export function fieldsIn(check: Check, { counts, fields }: OwnTask): string[] {
  const under = (term: Term): string[] =>
    "name" in term ? (named(term.name, counts)?.terms.flatMap(under) ?? [term.name]) : [];
  const used = "forbidden" in check ? [] : [...check.left, ...check.right].flatMap(under);
  return fields.map(({ name }) => name).filter((name) => used.includes(name));
}
