import { ToolError } from "../../agent/tool.ts";
import type { Day } from "../../deadlines/calendar/days.ts";
import { IN_WORDS } from "../../deadlines/find/numbers.ts";
import { pattern } from "../../deadlines/find/pattern.ts";
import { fold } from "../../deadlines/find/sentences.ts";
import { MONTHS, sayWeekday } from "../../deadlines/wording.ts";
import { Question, type Said } from "../said.ts";
import { bare, phrasesIn, WEEKDAY } from "./phrases.ts";
import { resolve } from "./resolve.ts";

/** A day, and the user's words for it. */
export interface SaidDay {
  day: Day;
  words: string;
}

/** The user's whole phrase that `given` stands for, even if the model shortened it or respelt it. */
function phraseFor(given: string, { said, today }: Said): string | undefined {
  const [own, ...more] = phrasesIn(given);
  if (!own || more.length > 0) return said.some((text) => fold(text).includes(fold(given))) ? given : undefined;
  const padded = (phrase: string): string => ` ${bare(phrase).replace(/[',]/g, " ")} `;
  const meant = resolve(own, today);
  const tests = [
    (phrase: string) => bare(phrase) === bare(own),
    (phrase: string) => padded(phrase).includes(padded(own)),
    (phrase: string) => meant.length === 1 && resolve(phrase, today).includes(meant[0] as Day),
  ];
  return said.flatMap((text) => tests.flatMap((test) => phrasesIn(text).filter(test)))[0];
}

const MONTH = MONTHS.join("|");

/** A phrase that leaves something unsaid, and the words elsewhere in the message that may be saying it. */
const LOOSE_ENDS: [phrase: RegExp, elsewhere: RegExp][] = [
  [pattern`^(?:quest[oa] )?${WEEKDAY}$`, /settiman|l'altro/],
  [pattern`^(?:\d\d?|primo|${IN_WORDS})$`, pattern`mes[ei]|${MONTH}`],
  [pattern`(?:${MONTH}|^\d+[/.-]\d+)$`, /anno prossimo|prossimo anno/],
];

/** «La settimana prossima chiama la banca, direi venerdì»: the rest of the message moves the day. */
function contradiction(words: string, day: Day, { said, today }: Said): string | undefined {
  const message = said.find((text) => phrasesIn(text).includes(words)) ?? "";
  const others = phrasesIn(message).filter((phrase) => phrase !== words && resolve(phrase, today).length === 0);
  const yearless = /\d/.test(words) && !/\d{4}|[/.-]\d+[/.-]|[ft]ra |giorn/.test(fold(words));
  return others.find(
    (other) =>
      LOOSE_ENDS.some(([phrase, elsewhere]) => phrase.test(bare(words)) && elsewhere.test(fold(other))) ||
      (yearless && (/\b20\d\d$/.exec(other)?.[0] ?? "") > day.slice(0, 4)),
  );
}

/** In «venerdì 3 copie» the number may be no part of the date. If the model left it out, both readings stand. */
function readingsOf(words: string, given: string, today: Day): Day[] {
  const [own = ""] = phrasesIn(given);
  const rest = bare(words).startsWith(bare(own)) ? bare(words).slice(bare(own).length) : "";
  const whole = resolve(words, today);
  const doubtful = whole.length > 0 && pattern`^,? (?:\d\d?|${IN_WORDS})$`.test(rest);
  return [...new Set([...whole, ...(doubtful ? resolve(own, today) : [])])].sort();
}

export function saidDay(given: string, context: Said): SaidDay {
  const words = phraseFor(given, context);
  if (!words) {
    throw new ToolError(
      `l'utente non ha detto «${given}». In «quando» copia le sue parole; se non ha detto una data, omettilo.`,
    );
  }
  const [day, other] = readingsOf(words, given, context.today);
  if (!day) throw new Question(`Non so che giorno sia «${words}». Scrivi una data, come «3 novembre».`);
  if (other) {
    throw new Question(`«${words}» è ${sayWeekday(day)} oppure ${sayWeekday(other)}? Scrivi la data per intero.`);
  }
  const beside = contradiction(words, day, context);
  if (beside) throw new Question(`Hai detto «${words}», ma anche «${beside}». Scrivi la data per intero, con l'anno.`);
  return { day, words };
}

/** A day that the latest message names, other than those `used`. */
export function unusedDay({ said: [message = ""], today }: Said, used: (string | undefined)[]): string | undefined {
  return phrasesIn(message).find((phrase) => !used.includes(phrase) && resolve(phrase, today).length > 0);
}
