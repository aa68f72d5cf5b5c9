// What code can check of an answer without knowing the right one.
import { MONTHS } from "../text/italian.ts";
import { fold } from "../text/sentences.ts";
import { findValues, isEnglish } from "../text/values.ts";
import type { Category } from "./categories.ts";
import { tellingWords, wordsOf } from "./names.ts";
import type { Answer } from "./question.ts";
import { byName, byTitle, mentioned } from "./rules.ts";

const LINKS = new Set("con per del dei dal tra fra sul nel una the and for dell della delle degli alla".split(" "));

/** "Fattura" and "fatture" are one word here, and so are "03" and "3". */
const root = (word: string): string => word.replace(/^0+(?=\d)/, "").replace(/(?<=\p{L}{4})[aeios]$/u, "");

const MONTH_AND_YEAR = new RegExp(`\\b(${MONTHS.join("|")})[ -](\\d{4})\\b`, "g");
const monthOf = (monthDay: string): string => MONTHS[Number(monthDay.slice(0, 2)) - 1] ?? "";
const spelt = (monthDay: string): string => `${Number(monthDay.slice(3))} ${monthOf(monthDay)}`;

/** The dates of a text in one spelling, each followed by its halves: "4 maggio 2026", "4 maggio", "maggio 2026". */
function datesIn(text: string): string[] {
  const folded = fold(text.normalize("NFC")).replace(/[\s_]+/g, " ");
  const days = findValues(folded, isEnglish(text)).flatMap((value) => {
    if (value.kind !== "date") return value.kind === "day" ? spelt(value.monthDay) : [];
    const [year, monthDay] = [value.day.slice(0, 4), value.day.slice(5)];
    return [`${spelt(monthDay)} ${year}`, spelt(monthDay), `${monthOf(monthDay)} ${year}`];
  });
  return [...days, ...[...folded.matchAll(MONTH_AND_YEAR)].map(([, month, year]) => `${month} ${year}`)];
}

/**
 * What a name says and the text does not. It may open with a kind of document in the model's own words, since a letter
 * seldom says "lettera": one word, or one of the `kinds`.
 */
export function inventedIn(name: string, text: string, kinds: string[] = []): string[] {
  const dates = datesIn(text);
  // Each of its parts may be in the text while the date is not.
  const wrongDate = datesIn(name).find((date) => !dates.includes(date));
  if (wrongDate) return [wrongDate];
  const months = dates.map((date) => date.replace(/\p{L}+/u, (month) => `${month} ${MONTHS.indexOf(month) + 1}`));
  const known = new Set(wordsOf([text, text.replace(/[.']/g, ""), ...months].join(" ")).map(root));
  const words = wordsOf(name);
  const free = kinds.find((kind) => `${words.join(" ")} `.startsWith(`${kind} `))?.split(" ").length ?? 1;
  const claims = words.filter((word, index) => /\d/.test(word) || (index >= free && word.length > 2));
  return claims.filter((word) => !LINKS.has(word) && !known.has(root(word)));
}

export type Trust = "lost" | "unknown" | "earned";

/**
 * A file with a clear title is a question whose answer is known. `misses` are the model's other answers to those
 * `asked`. A title can mislead, so one miss costs nothing, and only missing most of them loses the benefit of the doubt.
 */
export function trustAfter(asked: number, misses: string[]): Trust {
  if (misses.length >= 3 && misses.length > asked / 2) return "lost";
  return asked >= 10 && misses.length <= 1 && !misses.some((one) => CATCH_ALL.test(one)) ? "earned" : "unknown";
}

/** A small model also puts here what it has not understood. */
const CATCH_ALL = /^(?:altro|altri|vari[eo]?)$/i;

/** A model may call a file «Biglietto…», and then find no category for it. */
export function settledByName(answer: Answer, categories: Category[]): Answer {
  const named = CATCH_ALL.test(answer.categoria) ? byTitle(answer.nome, categories) : undefined;
  return named ? { ...answer, categoria: named.name } : answer;
}

/** The reasons to distrust a category. They work one way: none proves nothing. */
export function doubtsOn(
  { categoria, nome }: Answer,
  { file, text }: { file: string; text: string },
  categories: Category[],
  trust: Trust = "unknown",
): string[] {
  const chosen = categories.find(({ name }) => name === categoria);
  if (!chosen) return ["Il modello non sa che cos'è."];
  const title = byTitle(text, categories);
  const shown = new Set([...tellingWords(file), ...wordsOf(text)].map(root));
  const specific = tellingWords(nome).some((word) => !LINKS.has(word) && shown.has(root(word)));
  const named = byName(file, categories);
  // A name opens with the kind of document, as a title does.
  const other = title ?? byTitle(nome, categories);
  const checks: [boolean, string][] = [
    [
      trust === "lost" && !mentioned(text, categories).includes(chosen),
      `Il modello ha sbagliato molti file dal titolo chiaro, e qui niente conferma ${categoria}.`,
    ],
    [trust !== "earned" && CATCH_ALL.test(categoria), `Il modello dice ${categoria}: forse non ha capito che cos'è.`],
    [!specific, `Il nome «${nome}» non dice niente del testo.`],
    [
      other !== undefined && other !== chosen,
      `Il modello dice ${categoria}, ma ${title ? "il titolo" : "il nome che propone"} fa pensare a ${other?.name}.`,
    ],
    [
      named !== undefined && named !== chosen && mentioned(text, categories).includes(named),
      `Il nome del file e il testo fanno pensare a ${named?.name}.`,
    ],
  ];
  return checks.flatMap(([fails, doubt]) => (fails ? doubt : []));
}
