import { type Day, dayOf, numbersOf, plusDays, plusMonths, weekday } from "../../calendar/days.ts";
import { isWorkingDay } from "../../calendar/holidays.ts";
import { MONTHS } from "../../text/italian.ts";
import { IN_WORDS, readNumber } from "../../text/numbers.ts";
import { pattern } from "../../text/pattern.ts";
import { fold } from "../../text/sentences.ts";
import { readDay, readMonthDay } from "../../text/typed.ts";
import { findValues } from "../../text/values.ts";
import { DAY_NAMES, SHORT_WEEKDAY, WEEKDAY } from "./phrases.ts";

const NEAR: Record<string, number> = {
  ieri: -1,
  oggi: 0,
  stamattina: 0,
  stasera: 0,
  domani: 1,
  domattina: 1,
  dopodomani: 2,
  "dopo domani": 2,
};

/** A day with no year that passed this recently may mean the one just gone, or next year's. */
const JUST_GONE = 60;

const ARTICLE = /(?:(?:entro )?(?:il |l'|la )|al |all'|del |dell'|entro )?/;
const OF = /,? (?:di |del |della )?/;
const DAY_NUMBER = pattern`\d\d?°?|primo|${IN_WORDS}`;
const NEXT_WEEK = /prossima settimana|settimana prossima/;
const NEXT_MONTH = /prossimo mese|mese prossimo/;

/** Weeks start on Monday, which is 0 here. */
const placeOf = (day: Day): number => (weekday(day) + 6) % 7;

function inWeek(name: string, today: Day, weeksAhead: number): Day {
  const place = (DAY_NAMES.indexOf(name.replace("'", "")) + 6) % 7;
  return plusDays(today, 7 * weeksAhead + place - placeOf(today));
}

function inMonth(number: string, today: Day, monthsAhead: number): Day[] {
  const [year, month] = numbersOf(plusMonths(today, monthsAhead));
  const day = dayOf(year, month, readNumber(number));
  return day ? [day] : [];
}

export const monthEnd = (day: Day): Day => plusDays(plusMonths(`${day.slice(0, 8)}01`, 1), -1);

function withNoYear(inYear: (year: number) => Day | null, today: Day): Day[] {
  const [year] = numbersOf(today);
  const days = [year - 1, year, year + 1].flatMap((one) => inYear(one) ?? []);
  const next = days.find((day) => day >= today);
  return next ? days.filter((day) => day >= plusDays(today, -JUST_GONE) && day <= next) : [];
}

function ahead(words: string, today: Day): Day[] {
  const [value] = findValues(words);
  if (value?.kind !== "length" || value.other || value.to - value.from < words.length) return [];
  const { n, unita } = value.length;
  if (unita === "giorni_liberi") return [];
  if (unita === "giorni") return [plusDays(today, n)];
  if (unita !== "giorni_lavorativi") return [plusMonths(today, unita === "anni" ? 12 * n : n)];
  let day = today;
  for (let left = n; left > 0; left -= isWorkingDay(day) ? 1 : 0) day = plusDays(day, 1);
  return [day];
}

/** «3/11», «3 novembre» or «3 novembre 2026», read as the deadline agent reads them. */
function written(words: string, today: Day): Day[] {
  const whole = readDay(words);
  const monthDay = readMonthDay(words);
  if (whole || !monthDay) return whole ? [whole] : [];
  const [, month, day] = numbersOf(`2000-${monthDay}`);
  return withNoYear((year) => dayOf(year, month, day), today);
}

/** A weekday beside a date must agree with it: «venerdì 22 ottobre» may be a slip in either half. */
function onWeekday(name: string, days: Day[]): Day[] {
  return days.filter((day) => day === inWeek(name, day, 0));
}

/** The first form that covers the whole phrase reads it. */
const FORMS: [RegExp, (groups: [string, string], today: Day) => Day[]][] = [
  [pattern`(${Object.keys(NEAR).join("|")})`, ([word], today) => [plusDays(today, NEAR[word] as number)]],
  [
    pattern`(${WEEKDAY})`,
    ([name], today) => {
      const [day, later] = [inWeek(name, today, 0), inWeek(name, today, 1)];
      return day === today ? [day, later] : [day > today ? day : later];
    },
  ],
  [
    pattern`quest[oa] (${WEEKDAY})`,
    ([name], today) => {
      const [day, later] = [inWeek(name, today, 0), inWeek(name, today, 1)];
      return day >= today ? [day] : placeOf(today) >= 5 ? [later] : [day, later];
    },
  ],
  // On a Wednesday, «venerdì prossimo» is in two days for some people, and in nine for others.
  [
    pattern`(?:prossim[oa] (?=${WEEKDAY}$)|(?=${WEEKDAY} prossim[oa]$))(${WEEKDAY})(?: prossim[oa])?`,
    ([name], today) => [inWeek(name, today, 0), inWeek(name, today, 1)].filter((day) => day > today),
  ],
  [pattern`(${WEEKDAY})${OF}${NEXT_WEEK}`, ([name], today) => [inWeek(name, today, 1)]],
  [pattern`${NEXT_WEEK}${OF}(${WEEKDAY})`, ([name], today) => [inWeek(name, today, 1)]],
  [pattern`(${WEEKDAY}),? (${DAY_NUMBER})`, ([name, n], today) => onWeekday(name, resolve(`il ${n}`, today))],
  [pattern`(${WEEKDAY}),? (.+)`, ([name, rest], today) => onWeekday(name, written(rest, today))],
  [pattern`fine${OF}(?:questo )?mese`, (_, today) => [monthEnd(today)]],
  [pattern`fine${OF}${NEXT_MONTH}`, (_, today) => [monthEnd(plusMonths(today, 1))]],
  [/fine (?:dell'|d')?anno/, (_, today) => [`${today.slice(0, 4)}-12-31`]],
  [
    pattern`fine${OF}(${MONTHS.join("|")})`,
    ([name], today) => withNoYear((year) => monthEnd(dayOf(year, MONTHS.indexOf(name) + 1, 1) ?? today), today),
  ],
  [pattern`(${DAY_NUMBER})${OF}${NEXT_MONTH}`, ([n], today) => inMonth(n, today, 1)],
  [pattern`(${DAY_NUMBER}) c\. ?m\.?`, ([n], today) => inMonth(n, today, 0)],
  [
    /(.+) c\. ?a\.?/,
    ([words], today) => written(`${words}${words.includes("/") ? "/" : " "}${today.slice(0, 4)}`, today),
  ],
  [pattern`(?<=l |l')(${DAY_NUMBER})`, ([n], today) => inMonth(n, today, readNumber(n) >= numbersOf(today)[2] ? 0 : 1)],
  [
    /(?:[ft]ra |(?<=entro ))(.+ (?:giorn[oi]|gg|settiman[ae]|mes[ei]|ann[oi])(?: lavorativ[oi])?)(?: da oggi)?/,
    ([length], today) => ahead(length, today),
  ],
  [/(.+)/, ([words], today) => written(words, today)],
];

const WHOLE = FORMS.map(([form, read]) => [pattern`^${ARTICLE}${form}$`, read] as const);

/** Every day that a phrase can mean: one if it is clear, two if it is ambiguous, none if it is not understood. */
export function resolve(phrase: string, today: Day): Day[] {
  const inFull = (short: string): string => DAY_NAMES.find((name) => name.startsWith(short.slice(0, 3))) ?? short;
  const words = fold(phrase).replace(pattern`(?<=^${ARTICLE})${SHORT_WEEKDAY}`, inFull);
  for (const [form, read] of WHOLE) {
    const [found, first = "", second = ""] = form.exec(words) ?? [];
    if (found) return read([first, second], today);
  }
  return [];
}
