import { matches, pattern } from "../find/pattern.ts";
import { FROM_EVENT, OTHER_MATTER } from "./cues.ts";
import type { Candidate, Passage } from "./survey.ts";

const SIGNING =
  /sottoscri|stipula\b|stipulazione|\bfirma|conclusione del|perfezion|accettazione|data odierna|data (?:\w+ )?in calce|data della presente|\boggi\b|date hereof|date first|date (?:set forth|written) above|date of (?:this|the) (?:agreement|contract|document)|execution|signing|signature/;
const START_DATE = /data di (?:decorrenza|inizio|efficacia|avvio)|(?:effective|commencement|start) date/;

const NAMED_START = pattern`${START_DATE}(?!.*(?:\b[fs]ino|until|through))[^.;]{0,45}$`;

const SIGNED_BEFORE = pattern`
  (?:sottoscri|firmat|stipulat|conclus[oa] il|accettat|data (?:della |di )?firma|luogo e data|\baddi\b|\bli\b|\bfatto (?:a|in)\b|
  \bdated\b|\bmade\b|entered into|executed|\bsign(?:ed|ature)|\bas of\b|agreement date)[^.;]{0,60}$|
  ^(?:[a-z' ]{2,30}(?:\([a-z]{2}\))?, ?(?:il |in data )?|dat[ae]\W*)$`;

/** An event that a term may run from: how the clause refers to it, and how a date elsewhere says that it is that event. */
const EVENTS: [reference: RegExp, isEvent: (before: string, after: string) => boolean][] = [
  [
    SIGNING,
    (before, after) =>
      SIGNED_BEFORE.test(before) && !(before.length < 32 && /^[^,]*, ?$/.test(before) && after.length > 60),
  ],
  [
    START_DATE,
    (before, after) =>
      NAMED_START.test(before) || (/^\W*(?:\(|,? ?here)/.test(after) && START_DATE.test(after.slice(0, 50))),
  ],
  [/attivazione/, (before) => /attiva(?:zione|t[oa])[^.;]{0,30}$|\battiv[oa] dal(?:l')? ?$/.test(before)],
  [/\bavvio\b/, (before) => /\bavvi(?:o|at[oa])[^.;]{0,45}$/.test(before)],
  [/installazione/, (before) => /installa(?:zione|t[oaie])[^.;]{0,30}$/.test(before)],
  [/consegna/, (before) => /consegna(?:t[oaie])?[^.;]{0,30}$/.test(before)],
];

/** A date alone on its line means what the line above says, or is the day of signing when signatures follow it. */
function labelOver({ index }: Passage, passages: Passage[]): string {
  const above = passages[index - 1]?.folded ?? "";
  const isLabel = above.length < 40 && !above.endsWith(".");
  if (isLabel) return `${above} `;
  const signed = passages
    .slice(index + 1, index + 3)
    .some(({ folded }) => /^\W*(?:(?:\S+ ){0,2}(?:firm|f\.to|sign)|(?:il|la|l'|per) ?[^.]{0,40}$)/.test(folded));
  return signed ? "firmato il " : "";
}

/** For any other event: the dates labelled with its very words, as in "Data del primo pagamento: 18/05/2026". */
function labelledAs(clause: string, dates: Candidate[]): Candidate[] {
  const events = matches(clause, FROM_EVENT).map(([, name = ""]) => name.trim());
  return dates.filter(({ passage: { folded }, value }) =>
    events.some((name) => folded.slice(0, value.from).replace(/: ?$/, ":").endsWith(`${name}:`)),
  );
}

/** "From 1 February until the first anniversary of the date of this Agreement" is not counted from 1 February. */
function countsFromSigning({ support, passage, value }: Candidate): boolean {
  const [origin = ""] = /^ (?:dal\w*|of|from|after) (?:\S+ ){0,4}\S+/.exec(passage.folded.slice(value.to)) ?? [];
  return support.durata === "sure" && SIGNING.test(origin) && !/\d/.test(origin);
}

/**
 * A real date can have the wrong role: a start counts only if the term clause states it or refers to it. This marks
 * the dates outside the clause that it refers to, such as the day of signature, and unmarks the others.
 */
export function linkStarts(passages: Passage[], candidates: Candidate[], english: boolean): void {
  const terms = (level: string): Passage[] =>
    candidates
      .filter(({ support, value }) => support.durata === level || (support.scadenza === level && value.kind === "day"))
      .map(({ passage }) => passage);
  const stated = terms("sure").length > 0 ? terms("sure") : terms("possible");
  const aboutStart = /decorr|\binizi|effica|effetto|in vigore|commenc|\bbegin|effective/;
  const clause = stated.flatMap((term) =>
    passages
      .slice(Math.max(0, term.index - 2), term.index + 3)
      .filter((near) => near === term || aboutStart.test(near.folded)),
  );
  const words = clause.map(({ folded }) => folded).join(" ");

  const dates = candidates.filter(({ value, support }) => value.kind === "date" && support.scadenza !== "sure");
  const marking = ([, isEvent]: (typeof EVENTS)[number]): Candidate[] =>
    dates.filter(({ passage, value }) => {
      const { folded } = passage;
      const alone = value.to - value.from === folded.length;
      const before = alone ? labelOver(passage, passages) : folded.slice(0, value.from);
      return isEvent(before, folded.slice(value.to)) && !OTHER_MATTER.test(before.slice(-45));
    });
  const [signing, startDate] = EVENTS as [(typeof EVENTS)[number], (typeof EVENTS)[number]];
  const inClause = dates.filter(({ passage, support }) => clause.includes(passage) && support.decorrenza === "sure");
  const referred = EVENTS.filter(([reference]) => reference.test(words));
  const named = referred.includes(startDate) ? marking(startDate) : [];
  // An English contract gives its own date first, and then those of the other contracts that it cites.
  const own = (found: Candidate[]): Candidate[] => (english ? found.slice(0, 1) : found);
  const ways = [inClause, named, own(referred.flatMap(marking)), labelledAs(words, dates)];
  const rivals = inClause.length > 0 && candidates.some(countsFromSigning) ? own(marking(signing)) : [];
  const linked = [...(ways.find((found) => found.length > 0) ?? []), ...rivals];

  // The clause runs from something else, so that a start stated far from it is the start of another thing.
  const elsewhere = linked.length > 0 || referred.some((event) => event !== startDate);
  for (const { passage, support } of dates) {
    if (stated.length > 0 && !clause.includes(passage) && (elsewhere || support.decorrenza === "possible"))
      delete support.decorrenza;
  }
  // An "Effective Date" that is never spelt out is usually the day the contract was made, and so is the start of an
  // English contract that names none. The rules do not rely on that, but a model may.
  const unstated = english
    ? referred.every((event) => event === startDate || event === signing)
    : referred.length === 1 && referred[0] === startDate;
  if (linked.length === 0 && unstated) {
    const opening = dates.filter(({ passage }) => english && passage.index < 3);
    for (const { support } of [...opening, ...marking(signing)]) support.decorrenza ??= "possible";
  }
  for (const { support } of linked) support.decorrenza = "sure";
}
