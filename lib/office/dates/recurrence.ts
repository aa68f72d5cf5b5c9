// Items that come back. Only the coming occurrence is stored, and marking it done adds the next.
import { type Day, plusDays, plusMonths } from "../../calendar/days.ts";
import { MONTHS } from "../../text/italian.ts";
import { IN_WORDS, readNumber } from "../../text/numbers.ts";
import { pattern } from "../../text/pattern.ts";
import { fold } from "../../text/sentences.ts";
import { WEEKDAY } from "./phrases.ts";
import { monthEnd } from "./resolve.ts";

export interface Period {
  n: number;
  unita: "giorni" | "settimane" | "mesi" | "anni";
}

export interface Recurrence extends Period {
  /** Every occurrence is counted from the first, so neither February nor a postponement shifts the later ones. */
  dal: Day;
  fine_mese: boolean;
}

const UNITS: Record<string, [times: number, unit: Period["unita"]]> = {
  giorn: [1, "giorni"],
  settiman: [1, "settimane"],
  mes: [1, "mesi"],
  bimestr: [2, "mesi"],
  trimestr: [3, "mesi"],
  semestr: [6, "mesi"],
  ann: [1, "anni"],
};
const EVERY = /\b(?:ogni|tutt[ie] (?:i|le|gli)) /;
const NUMBER = pattern`[1-9]\d?|${IN_WORDS}`;

/** A way to say that something recurs, its unit, and what is left in its place to name the first day. */
const WAYS: [way: RegExp, unit: string, left: (number: string) => string][] = [
  [pattern`${EVERY}(?=${WEEKDAY})`, "settiman", () => ""],
  [pattern`${EVERY}(${NUMBER}|primo) del mese`, "mes", (number) => `il ${number}`],
  [pattern`${EVERY}fine mese|fine di ogni mese`, "mes", () => "fine mese"],
  [pattern`${EVERY}(?=(?:${NUMBER}|primo) ${MONTHS.join("|")})`, "ann", () => ""],
];
const COUNTED = pattern`(?:\bdi )?${EVERY}(?:(${NUMBER}) )?(${Object.keys(UNITS).join("|")})[aeio]\b(?! lavorativ| ferial)`;

/** How often a text says that something recurs, and the text without those words. */
export function periodIn(text: string): { period?: Period; rest: string } {
  const without = (
    { index, 0: found }: RegExpExecArray,
    left: string,
    unit = "",
    count = 1,
  ): ReturnType<typeof periodIn> => {
    const [times, unita] = UNITS[unit] as (typeof UNITS)[string];
    const rest = text.slice(0, index) + left + text.slice(index + found.length);
    return count > 0 ? { period: { n: times * count, unita }, rest } : { rest: text };
  };
  for (const [way, unit, left] of WAYS) {
    const found = way.exec(fold(text));
    if (found) return without(found, left(found[1] ?? ""), unit);
  }
  const found = COUNTED.exec(fold(text));
  return found ? without(found, ";", found[2], readNumber(found[1] ?? "1")) : { rest: text };
}

export function sayPeriod({ n, unita }: Period): string {
  const one = { giorni: "giorno", settimane: "settimana", mesi: "mese", anni: "anno" }[unita];
  return `ogni ${n === 1 ? one : `${n} ${unita}`}`;
}

/** The first occurrence after `day`. */
export function occurrenceAfter({ n, unita, dal, fine_mese }: Recurrence, day: Day): Day {
  const [plus, step] = (
    { giorni: [plusDays, 1], settimane: [plusDays, 7], mesi: [plusMonths, 1], anni: [plusMonths, 12] } as const
  )[unita];
  for (let times = 1; ; times++) {
    const counted = plus(dal, times * n * step);
    const next = fine_mese ? monthEnd(counted) : counted;
    if (next > day) return next;
  }
}
