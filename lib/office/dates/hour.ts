// The time of day in a message. Like a day, it is read by code from the user's own words.
import { IN_WORDS, readNumber } from "../../text/numbers.ts";
import { matches, pattern } from "../../text/pattern.ts";
import { fold } from "../../text/sentences.ts";
import { WEEKDAY } from "./phrases.ts";

const NUMBER = pattern`\d\d?|${IN_WORDS}`;
const HOUR = pattern`\b(?:(?:a |entro |per )?(mezzogiorno)|(?:(?:d?alle|(?:per|entro|verso) le)(?: ore)? |ore |h\.? ?|(?=\d\d?:\d\d))(${NUMBER}))
  (?:[:.,](\d\d)| (e|meno) (mezz[ao]|un quarto|tre quarti|${NUMBER}))?(?![a-z\d/]|[.-]\d)
  (?: (?:del|di|della) (?:mattin[ao]|pomeriggio|sera|notte)\b)?`;
const FRACTIONS: Record<string, number> = { mezza: 30, mezzo: 30, "un quarto": 15, "tre quarti": 45 };

const PART = /\b(?:sta|do)?(mattin|pomeriggi|ser|nott)(?:[aeo]|ata)\b/;
/** What may stand between a part of the day and its hour, as in «sera, alle 8» and «alle 8 di domani sera». */
const BEFORE_HOUR = /^(?: presto| tardi)?,? $/;
const AFTER_HOUR = pattern`^(?: (?:di|in|nel))?(?: (?:domani|dopodomani|questa|${WEEKDAY}))? $`;

/** For each part of the day, the last hour that is after noon. With none named, an office's «alle 3» is 15:00. */
const AFTER_NOON_UP_TO: Record<string, number> = { mattin: 0, none: 7, pomeriggi: 8, ser: 11 };

export interface SaidHour {
  /** As HH:MM. Null if the clock has no such time, or if it may be either of two. */
  hour: string | null;
  words: string;
  at: number;
}

/** On the 24-hour clock. Null for «notte», which the table leaves out because even its day is in doubt. */
function onTheClock(typed: string, part: string): number | null {
  const [hour, upTo] = [readNumber(typed), AFTER_NOON_UP_TO[part]];
  if (hour > 12 || typed.startsWith("0")) return hour;
  return upTo === undefined ? null : hour + (hour <= upTo ? 12 : 0);
}

/** A part of the day beside the hour settles it. One further off may speak of something else, so it only raises a doubt. */
function meantHour(typed: string, text: string, from: number, to: number): number | null {
  const parts = matches(text, PART);
  const beside = parts.filter(({ index, 0: word }) =>
    index < from
      ? BEFORE_HOUR.test(text.slice(index + word.length, from))
      : index < to || AFTER_HOUR.test(text.slice(to, index)),
  );
  const names = (found: RegExpExecArray[]): string[] => found.map(([, part = ""]) => part);
  const possible = beside.length > 0 ? names(beside) : ["none", ...names(parts)];
  const [hour = null, ...others] = new Set(possible.map((part) => onTheClock(typed, part)));
  return others.length > 0 ? null : hour;
}

export function hoursIn(text: string): SaidHour[] {
  const folded = fold(text);
  return matches(folded, HOUR).map(({ 0: found, 2: typed = "12", 3: digits, 4: sign, 5: more, index }) => {
    const minutes = FRACTIONS[more ?? ""] ?? readNumber(digits ?? more ?? "0");
    const hours = meantHour(typed, folded, index, index + found.length);
    const total = 60 * (hours ?? 0) + (sign === "meno" ? -minutes : minutes);
    const exists = hours !== null && minutes < 60 && total >= 0 && total < 24 * 60;
    const hour = [Math.floor(total / 60), total % 60].map((n) => String(n).padStart(2, "0")).join(":");
    return { hour: exists ? hour : null, words: text.slice(index, index + found.length), at: index };
  });
}
