// Doubts that any reading can raise, whether the rules or a model made it.

import { type Day, daysBefore, daysBetween } from "../../calendar/days.ts";
import { lastOccurrence, noticeDay, periodEnd, roughDays } from "../../calendar/lengths.ts";
import { sayDay, sayLength } from "../../text/italian.ts";
import { brokenValues } from "../../text/values.ts";
import { countDates } from "../count.ts";
import { finalEnd } from "../exits.ts";
import type { Facts, Reading } from "../facts.ts";
import { termEnd } from "../term.ts";
import { type Candidate, type Passage, sameMeaning, spanOf } from "./candidate.ts";
import type { Claim } from "./claim.ts";
import { ROLE_NAMES, ROLES, type Role } from "./roles.ts";
import { possibly, type Survey, saying } from "./survey.ts";

/** Checks that need no answer key: whatever the contract says, these cannot be so. */
export function impossibilities(facts: Facts): string[] {
  const { decorrenza, durata, scadenza, preavviso } = facts;
  const end = termEnd(facts);
  const doubts: string[] = [];
  if (decorrenza && scadenza && scadenza < decorrenza) doubts.push("La scadenza viene prima della decorrenza.");
  const counted = decorrenza && durata && periodEnd(decorrenza, durata);
  if (counted && scadenza && Math.abs(daysBetween(counted, scadenza)) > 1) {
    doubts.push(`Decorrenza e durata non portano alla scadenza scritta, ${sayDay(scadenza)}: vale la fine più vicina.`);
  }
  const tooLong =
    preavviso &&
    (decorrenza && end
      ? noticeDay(end, preavviso) < daysBefore(decorrenza, 1)
      : durata && roughDays(preavviso) > roughDays(durata));
  if (end && facts.limite && facts.rinnovo && facts.tipo === "si_rinnova" && !finalEnd(facts)) {
    doubts.push("Il limite ai rinnovi non viene dopo il primo periodo, quindi non lo conto.");
  }
  if (facts.finestra && preavviso && roughDays(facts.finestra) <= roughDays(preavviso)) {
    doubts.push("«Non prima di» deve essere più lungo del preavviso, quindi non lo conto.");
  }
  if (tooLong) doubts.push("Il preavviso è più lungo della durata del contratto.");
  return doubts;
}

/** Readings that look settled, and would leave the person with no date to watch. */
export function deadEnds(facts: Facts, today: Day): string[] {
  if (facts.tipo === "finisce" && !termEnd(facts)) return ["Risulta che finisce da solo, ma non trovo quando."];
  return facts.tipo === "si_rinnova" && !facts.rinnovo && (countDates(facts, today).disdetta_entro ?? today) < today
    ? ["Il primo termine per la disdetta è passato, e senza la durata del rinnovo non posso contare il prossimo."]
    : [];
}

export function withDeadEnds(reading: Reading, today: Day): Reading {
  return { ...reading, dubbi: [...reading.dubbi, ...deadEnds(reading.dati, today)] };
}

function ambiguity(candidate: Candidate | undefined): string[] {
  const value = candidate?.value;
  if (!candidate || !value || !("other" in value) || !value.other) return [];
  const [a, b] =
    value.kind === "date" ? [value.day, value.other].map(sayDay) : [value.length, value.other].map(sayLength);
  return [`«${spanOf(candidate)}» si può leggere in due modi, ${a} o ${b}: vale il più prudente.`];
}

/** Doubts that lie in the values' own words. */
export function wordingDoubts(claim: Claim, facts: Facts): string[] {
  const doubts = ROLES.flatMap((role) => ambiguity(claim[role]));
  const [end, notice] = [termEnd(facts), claim.preavviso?.value];
  if (end && notice?.kind === "date" && lastOccurrence(end, notice.day.slice(5)) !== notice.day) {
    doubts.push(`La data per la disdetta, ${sayDay(notice.day)}, non cade nell'anno che precede la scadenza.`);
  }
  return doubts;
}

export function brokenNumbers(sentences: Passage[]): string[] {
  return sentences.flatMap(({ text, folded }) =>
    brokenValues(folded).map(({ from, to }) => `In «${text.slice(from, to)}» c'è un numero che non riesco a leggere.`),
  );
}

const JOINS_OPTIONS = /^[ /]*$/;

/** Options whose boxes say nothing, or were lost with the layout: "24 mesi 36 mesi 48 mesi". */
export function unclearOptions(claim: Claim, sentences: Passage[]): string[] {
  if (sentences.some(({ boxes }) => boxes === "unknown")) {
    return ["Accanto a questi dati c'è una casella, e nel documento nessuna risulta barrata: guarda l'originale."];
  }
  const inARow = ROLES.flatMap((role) => claim[role] ?? []).find((one) => {
    const { candidates, text } = one.passage;
    return [-1, 1].some((side) => {
      const other = candidates[candidates.indexOf(one) + side];
      if (other?.value.kind !== "length" || one.value.kind !== "length" || sameMeaning(one, other)) return false;
      return JOINS_OPTIONS.test(
        text.slice(Math.min(one.value.to, other.value.to), Math.max(one.value.from, other.value.from)),
      );
    });
  });
  return inARow ? [`«${spanOf(inARow)}» è uno di più valori in fila: controlla quale è stato scelto.`] : [];
}

/** How many sentences apart two values may stand and still be in one clause. */
const CLAUSE = 4;

/** A doubt about one of these values, if it stands near `place` and the reader did not use it. */
export function overlooked(
  claim: Claim,
  role: Role,
  place: Passage | undefined,
  among: Candidate[],
  reach = CLAUSE,
): string[] {
  const used = ROLES.flatMap((one) => claim[one] ?? []);
  const unused = (one: Candidate): boolean => !used.includes(one) && !(claim[role] && sameMeaning(claim[role], one));
  const near = ({ passage }: Candidate): boolean =>
    place !== undefined && Math.abs(passage.index - place.index) <= reach;
  const candidate = among.find((one) => near(one) && unused(one));
  return candidate ? [`Controlla «${spanOf(candidate)}»: potrebbe essere ${ROLE_NAMES[role]}.`] : [];
}

/** No contract renews for a few days: such a period near the clause is about something else. */
function isLongEnough({ value }: Candidate): boolean {
  return value.kind !== "length" || roughDays(value.length) >= 28;
}

const FOR_A_PERIOD = /(?:rinnov|prorog|renew|extend)\w* (?:\w+ )?(?:per|for) (?:\w+ ){0,3}(?:period|terms?\b)/;

/** A reading that looks complete may have passed over a value that is written in unusual words. */
export function gaps(claim: Claim, facts: Facts, survey: Survey): string[] {
  const end = termEnd(facts);
  if (end && !claim.scadenza) {
    // A counted end has a rival in any other day on which the clause says that something ends.
    const differs = ({ value }: Candidate): boolean =>
      value.kind === "date"
        ? Math.abs(daysBetween(value.day, end)) > 1
        : value.kind === "day" && !end.endsWith(value.monthDay);
    const rival = overlooked(claim, "scadenza", claim.durata?.passage, possibly(survey, "scadenza").filter(differs), 2);
    if (rival.length > 0) return rival;
  }
  if (end && claim.rinnovo?.value.kind === "same" && !facts.rinnovo) {
    return [`Si rinnova per «${spanOf(claim.rinnovo)}», ma non so quanto dura il primo periodo.`];
  }
  if (claim.tipo !== "si_rinnova" || claim.rinnovo) return [];
  const unused = overlooked(
    claim,
    "rinnovo",
    claim.preavviso?.passage,
    possibly(survey, "rinnovo").filter(isLongEnough),
  );
  const unread = saying(survey, "si_rinnova").some(({ folded }) => FOR_A_PERIOD.test(folded));
  return unread && unused.length === 0
    ? ["La clausola parla di un periodo di rinnovo, che non riesco a leggere."]
    : unused;
}
