import { ToolError } from "../../agent/tool.ts";
import type { Day } from "../../calendar/days.ts";
import { sayWeekday } from "../../text/italian.ts";
import { IN_WORDS } from "../../text/numbers.ts";
import { pattern } from "../../text/pattern.ts";
import { fold } from "../../text/sentences.ts";
import { NeedsAnswer, type UserWords } from "../said.ts";
import { contradiction, unread } from "./beside.ts";
import { bare, phrasesIn, WEEKDAY } from "./phrases.ts";
import { resolve } from "./resolve.ts";

/** A day, and the user's words for it. */
export interface SaidDay {
  day: Day;
  words: string;
}

/** The user's whole phrase that `given` stands for, even if the model shortened it or respelt it. */
function phraseFor(given: string, { said, today }: UserWords): string | undefined {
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

/** In «venerdì 3 copie» the number may be no part of the date. If the model left it out, both readings stand. */
function readingsOf(words: string, given: string, today: Day): Day[] {
  const [own = ""] = phrasesIn(given);
  const rest = bare(words).startsWith(bare(own)) ? bare(words).slice(bare(own).length) : "";
  const whole = resolve(words, today);
  const doubtful = whole.length > 0 && pattern`^,? (?:\d\d?|${IN_WORDS})$`.test(rest);
  return [...new Set([...whole, ...(doubtful ? resolve(own, today) : [])])].sort();
}

function twoWays(words: string, day: Day, other: Day): NeedsAnswer {
  return new NeedsAnswer(`«${words}» è ${sayWeekday(day)} oppure ${sayWeekday(other)}? Scrivi la data per intero.`);
}

export function saidDay(given: string, context: UserWords): SaidDay {
  const words = phraseFor(given, context);
  if (!words) {
    throw new ToolError(`nel messaggio non trovo «${given}».`);
  }
  const unclear = unread(given, words, context);
  const [day, other] = unclear ? [] : readingsOf(words, given, context.today);
  const [numbered] =
    day || unclear ? [] : resolve(fold(words).replace(pattern`${WEEKDAY},? (?=\d)`, "il "), context.today);
  if (numbered)
    throw new NeedsAnswer(`Hai detto «${words}», ma quel giorno è ${sayWeekday(numbered)}. Quale data intendi?`);
  if (!day) throw new NeedsAnswer(`Non so che giorno sia «${unclear ?? words}». Scrivi una data, come «3 novembre».`);
  if (other) throw twoWays(words, day, other);
  const beside = contradiction(words, day, context);
  if (beside)
    throw new NeedsAnswer(`Hai detto «${words}», ma anche «${beside}». Scrivi la data per intero, con l'anno.`);
  return { day, words };
}

/** «Rimandala di una settimana» counts from the day that the item has. Moving it back in this way is asked about. */
function postponed(given: string, from: Day, { said }: UserWords): SaidDay | undefined {
  const length = fold(given).replace(/^di /, "");
  const isSaid = said.map(fold).some((text) => text.includes(`di ${length}`) && !/anticip|indietro|prima/.test(text));
  const [day] = isSaid && /^\w+ (?:giorn|settiman|mes|ann)[aeio]$/.test(length) ? resolve(`fra ${length}`, from) : [];
  return day ? { day, words: `di ${length}` } : undefined;
}

/** «Rimandala al 20», said of a date in December, may mean December's 20th as well as the next one from today. */
export function movedDay(given: string, from: Day | null, context: UserWords): SaidDay {
  const counted = from && postponed(given, from, context);
  if (counted) return counted;
  const when = saidDay(given, context);
  const isPartial = /\d/.test(when.words) && !/[ft]ra |giorn|gg/.test(fold(when.words));
  const later = from && when.day < from && isPartial ? resolve(when.words, from) : [];
  const other = later.includes(when.day) ? undefined : later.at(-1);
  if (other) throw twoWays(when.words, when.day, other);
  return when;
}

/** A day that the latest message names, other than those `used`. */
export function unusedDay(
  { said: [message = ""], today }: UserWords,
  used: (string | undefined)[],
): string | undefined {
  const isUsed = (phrase: string): boolean => used.some((words) => words?.includes(phrase));
  return phrasesIn(message).find((phrase) => !isUsed(phrase) && resolve(phrase, today).length > 0);
}
