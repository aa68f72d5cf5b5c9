import { type Day, daysBetween, numbersOf, plusDays, plusMonths } from "../../calendar/days.ts";
import { type Length, lastOccurrence, periodEnd, roughDays } from "../../calendar/lengths.ts";
import { quoteIn } from "../../documents/quotation.ts";
import { type Facts, type Kind, NO_FACTS, type SourcedFacts } from "../facts.ts";
import type { Candidate, Passage } from "./candidate.ts";
import { MEANS } from "./cues.ts";
import { ROLES, type Role } from "./roles.ts";
import { RENEWAL_DAY } from "./rules/dates.ts";
import type { ExitWords } from "./rules/exits.ts";
import { ONCE } from "./rules/statements.ts";
import { type Survey, saying } from "./survey.ts";

/** What a reader says of a document. It only points: code reads each value from the span pointed at. */
export type Claim = Values & {
  tipo: Kind;
  /** The exits that the model read. The rules' own are in the survey. */
  exits?: ExitWords[];
};
export type Values = Partial<Record<Role, Candidate>>;

const AT_HOUR_24 = /ore 24(?:[.:,]00)? (?:del(?:l')? ?)?(?:giorno )?$/;
const OF_NEXT_YEAR = /^\W*dell'anno (?:solare )?(?:successivo|seguente)/;
const STILL_THE_DISDETTA = /^(?:la |tale )?(?:disdetta|comunicazione)/;

/** Of two ways to read a span, the prudent one: the longer notice, the shorter term. */
function lengthOf(candidate: Candidate | undefined, role: Role): Length | null {
  if (candidate?.value.kind !== "length") return null;
  const { length, other = length } = candidate.value;
  const chosen = roughDays(other) > roughDays(length) === (role === "preavviso") ? other : length;
  return chosen.n > 0 || role === "preavviso" ? chosen : null;
}

function startOf(candidate: Candidate | undefined): Day | null {
  if (candidate?.value.kind !== "date") return null;
  // Cover "from hour 24" of a day begins on the next.
  const atMidnight = AT_HOUR_24.test(candidate.passage.folded.slice(0, candidate.value.from));
  return plusDays(candidate.value.day, atMidnight ? 1 : 0);
}

function endOf(candidate: Candidate | undefined, start: Day | null): Day | null {
  // A contract that renews on a day ends on the day before.
  if (candidate?.value.kind === "date") return plusDays(candidate.value.day, candidate.rule === RENEWAL_DAY ? -1 : 0);
  if (candidate?.value.kind !== "day" || !start) return null;
  // "Until 31 December" with no year: the first one from the start, unless it is "of the following year".
  const nextYear = OF_NEXT_YEAR.test(candidate.passage.folded.slice(candidate.value.to));
  const limit = nextYear ? `${numbersOf(start)[0] + 1}-12-31` : plusDays(plusMonths(start, 12), -1);
  return lastOccurrence(limit, candidate.value.monthDay);
}

/** The first term's length when only "dal … al …" states it, if it is a whole number of months. */
function lengthBetween(start: Day | null, end: Day | null): Length | null {
  if (!start || !end) return null;
  const length: Length = { n: Math.round(daysBetween(start, end) / 30.44), unita: "mesi" };
  return length.n > 0 && length.n <= 1200 && [0, 1].includes(daysBetween(periodEnd(start, length), end))
    ? length
    : null;
}

export function factsOf(claim: Claim): Facts {
  const decorrenza = startOf(claim.decorrenza);
  const durata = lengthOf(claim.durata, "durata");
  const scadenza = endOf(claim.scadenza, decorrenza);
  const notice = claim.preavviso?.value;
  const same = claim.rinnovo?.value.kind === "same";
  return {
    ...NO_FACTS,
    tipo: claim.tipo,
    decorrenza,
    durata,
    scadenza,
    preavviso: lengthOf(claim.preavviso, "preavviso"),
    giorno_fisso: notice?.kind === "day" ? notice.monthDay : notice?.kind === "date" ? notice.day.slice(5) : null,
    rinnovo: same ? (durata ?? lengthBetween(decorrenza, scadenza)) : lengthOf(claim.rinnovo, "rinnovo"),
    rinnovo_unico: ONCE.test(claim.rinnovo?.passage.folded ?? ""),
  };
}

/** The means named in the notice's sentence, or else in the next one if that is still about the disdetta. */
function meansNear(
  { passage }: Candidate,
  survey: Survey,
): { names: string; passage: Passage; from: number; to: number } | undefined {
  const next = survey.passages[passage.index + 1];
  for (const near of [passage, ...(next && STILL_THE_DISDETTA.test(next.folded) ? [next] : [])]) {
    const named = MEANS.flatMap(([words, name]) => {
      const match = words.exec(near.folded);
      return match ? [{ name, from: match.index, to: match.index + match[0].length }] : [];
    }).sort((a, b) => a.from - b.from);
    const [first, last] = [named[0], named.at(-1)];
    if (!first || !last) continue;
    const to = last.to + near.folded.slice(last.to).search(/\W|$/);
    return { names: named.map(({ name }) => name).join(" o "), passage: near, from: first.from, to };
  }
  return undefined;
}

/** The first sentence that says, in so many words, what the claim says of the contract's end. */
export function statementFor({ tipo }: Claim, survey: Survey): Passage | undefined {
  return tipo === "non_so" || tipo === "non_contratto" ? undefined : saying(survey, tipo)[0];
}

/** The sentences that a claim rests on. */
export function sentencesOf(claim: Claim, survey: Survey): Passage[] {
  const all = [statementFor(claim, survey), ...ROLES.map((role) => claim[role]?.passage)];
  const means = claim.preavviso && meansNear(claim.preavviso, survey)?.passage;
  return [...new Set([...all, means].filter((passage) => passage !== undefined))];
}

/** Reads the facts that a claim points at, each with its source. */
export function resolve(claim: Claim, survey: Survey): SourcedFacts {
  const read: SourcedFacts = { dati: factsOf(claim), fonti: {} };
  for (const role of ROLES) {
    const candidate = claim[role];
    const field = role === "preavviso" && read.dati.giorno_fisso ? "giorno_fisso" : role;
    if (candidate && read.dati[field] !== null)
      read.fonti[field] = quoteIn(survey.document, candidate.passage, candidate.value);
  }
  const clause = statementFor(claim, survey);
  if (clause?.statement) read.fonti.tipo = quoteIn(survey.document, clause, clause.statement);
  const means = claim.preavviso && meansNear(claim.preavviso, survey);
  if (means) [read.dati.mezzo, read.fonti.mezzo] = [means.names, quoteIn(survey.document, means.passage, means)];
  return read;
}
