// A "when" is a day, perhaps with an hour and a recurrence. Code lists those that a message holds, the model picks
// one, and code reads it.
import type { Day } from "../../calendar/days.ts";
import { MONTHS } from "../../text/italian.ts";
import { oneLine } from "../../text/one-line.ts";
import { pattern } from "../../text/pattern.ts";
import { fold } from "../../text/sentences.ts";
import type { Item } from "../rows.ts";
import { NeedsAnswer, type UserWords } from "../said.ts";
import { hoursIn, type SaidHour } from "./hour.ts";
import { phrasesIn, WEEKDAY } from "./phrases.ts";
import { type Period, periodIn, sayPeriod } from "./recurrence.ts";
import { resolve } from "./resolve.ts";
import { movedDay } from "./said-day.ts";

export type When = Pick<Item, "data" | "ora" | "ogni">;
export const NEVER: When = { data: null, ora: null, ogni: null };

/** A text's hours and recurrence, and the rest of it, which names the days. */
function takeApart(text: string): { hours: SaidHour[]; period?: Period; days: string } {
  const { rest, ...recurs } = periodIn(oneLine(text).normalize());
  // In «ogni mese, a partire dal 5» the first day is «il 5».
  const line = recurs.period ? rest.replace(/\b(?:a partire )?da(l)? /i, (_, article) => (article ? "il " : "")) : rest;
  const hours = hoursIn(line);
  const days = hours.reduce((left, { words }) => left.replace(words, ";".repeat(words.length)), line);
  return { ...recurs, hours, days };
}

/** A phrase that speaks of a day, even of one that code cannot read. «3» in «3 copie» does not. */
const ABOUT_A_DAY = pattern`\d[/.-]\d|\b(?:${WEEKDAY}|${MONTHS.join("|")}|giorn[oi]|gg|settiman[ae]|mes[ei]|ann[oi]|
  oggi|domani|ieri|natale|pasqua|ferragosto|capodanno|ogni)\b`;

/** What a model may choose from. An hour goes with the day that stands nearest to it. */
export function whensIn(message: string, today: Day): string[] {
  const { hours, period, days } = takeApart(message);
  const phrases = phrasesIn(days).filter((one) => resolve(one, today).length > 0 || ABOUT_A_DAY.test(fold(one)));
  const gap = (phrase: string, { at, words }: SaidHour): number =>
    Math.max(at - days.indexOf(phrase) - phrase.length, days.indexOf(phrase) - at - words.length);
  const whens = (phrases.length > 0 ? phrases : [""]).flatMap((phrase) => {
    const own = hours.filter((hour) => phrases.every((other) => gap(phrase, hour) <= gap(other, hour)));
    return (own.length > 0 ? own : [{ words: "" }]).map(({ words }) => [phrase, words, period && sayPeriod(period)]);
  });
  return [...new Set(whens.map((parts) => parts.filter(Boolean).join(" ")))].filter(Boolean);
}

/** The hour where the user wrote it: in «domani mattina alle 7» an earlier word says which 7 it is. */
function asWritten(chosen: SaidHour, said: string[]): SaidHour {
  const places = said.map((text) => hoursIn(text).filter(({ words }) => words === chosen.words));
  const [time = chosen, ...again] = places.find(({ length }) => length > 0) ?? [];
  if (time.hour !== null && again.every(({ hour }) => hour === time.hour)) return time;
  throw new NeedsAnswer(`Non so che ora sia «${time.words}». Riscrivi il giorno, con un'ora come 08:30 o 20:30.`);
}

/** Reads the chosen words. What they leave unsaid stays as it was `before`. */
export function saidWhen(given: string, context: UserWords, before: When = NEVER): When & { words: string } {
  const { hours, period, days } = takeApart(given);
  const time = hours[0] && asWritten(hours[0], context.said);
  const phrase = oneLine(days.replaceAll(";", " "));
  const said = context.said.map((text) => takeApart(text).days);
  const named = /[\p{L}\d]/u.test(phrase) ? movedDay(phrase, before.data, { ...context, said }) : undefined;
  const data = named?.day ?? before.data;
  if (!data) throw new NeedsAnswer(`«${given}»: ${period ? "da" : "di"} che giorno? Scrivi anche quello.`);

  const byMonths = period?.unita === "mesi" || period?.unita === "anni";
  if (byMonths && pattern`^(?:il )?${WEEKDAY}$`.test(fold(named?.words ?? "")))
    throw new NeedsAnswer(`Non so contare «${given}». Dimmi un giorno del mese, come «il 5 di ogni mese».`);
  const fine_mese = byMonths && /fine/.test(fold(named?.words ?? ""));
  const words = [named?.words, time?.words, period && sayPeriod(period)].filter(Boolean).join(" ");
  return {
    data,
    ora: time?.hour ?? before.ora,
    ogni: period ? { ...period, dal: data, fine_mese } : before.ogni,
    words,
  };
}
