// The time of day in a message. Like a day, it is read by code from the user's own words.
import { IN_WORDS, readNumber } from "../../text/numbers.ts";
import { matches, pattern } from "../../text/pattern.ts";
import { fold } from "../../text/sentences.ts";

const NUMBER = pattern`\d\d?|${IN_WORDS}`;
const HOUR = pattern`\b(?:(?:a |entro |per )?(mezzogiorno)|(?:(?:d?alle|(?:per|entro|verso) le)(?: ore)? |ore |h\.? ?|(?=\d\d?:\d\d))(${NUMBER}))
  (?:[:.,](\d\d)| (e|meno) (mezz[ao]|un quarto|tre quarti|${NUMBER}))?(?![a-z\d/]|[.-]\d)
  (?: (?:del|di|della) (mattin[ao]|pomeriggio|sera))?`;
const FRACTIONS: Record<string, number> = { mezza: 30, mezzo: 30, "un quarto": 15, "tre quarti": 45 };

export interface SaidHour {
  /** As HH:MM. Null if the clock has no such time. */
  hour: string | null;
  words: string;
  at: number;
}

/** In an office «alle 3» is in the afternoon, unless the message says otherwise. The gate shows what was taken. */
function isAfternoon(typed: string, part: string): boolean {
  const hour = readNumber(typed);
  if (hour >= 12 || typed.startsWith("0") || /mattin/.test(part)) return false;
  return hour <= 7 || /pomeriggio|sera/.test(part);
}

export function hoursIn(text: string): SaidHour[] {
  return matches(fold(text), HOUR).map(({ 0: found, 2: typed = "12", 3: digits, 4: sign, 5: more, 6: part, index }) => {
    const minutes = FRACTIONS[more ?? ""] ?? readNumber(digits ?? more ?? "0");
    const hours = readNumber(typed) + (isAfternoon(typed, part ?? fold(text)) ? 12 : 0);
    const total = 60 * hours + (sign === "meno" ? -minutes : minutes);
    const exists = minutes < 60 && total >= 0 && total < 24 * 60;
    const hour = [Math.floor(total / 60), total % 60].map((n) => String(n).padStart(2, "0")).join(":");
    return { hour: exists ? hour : null, words: text.slice(index, index + found.length), at: index };
  });
}
