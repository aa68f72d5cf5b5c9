// Who the contract is with, its number and its fee. None of them changes a date, so code reads them with no model, and
// leaves out what is not plain.
import { quoteIn } from "../../documents/quotation.ts";
import { findAmounts, findRates } from "../../text/amounts.ts";
import { pattern } from "../../text/pattern.ts";
import { type DETAIL_FIELDS, Facts, type Fee, type SourcedFacts } from "../facts.ts";
import type { Passage } from "./candidate.ts";
import { otherParty, textAt, type Words } from "./parties.ts";
import type { Survey } from "./survey.ts";

const KIND = /\b(?:contratto|polizza|proposta|ordine|abbonamento|accordo|convenzione|agreement|contract|order)\b/;
const SIGN = /\b(?:n(?:\.|°|r\.?|o\.|umero)|number)/;
const NUMBERED = pattern`
  (?:${KIND}[a-z'" ]{0,60}?\W{0,3}${SIGN}|(?:${SIGN}|codice) (?:di |del )?${KIND}|^${SIGN}(?= \S+$)|${KIND}(?= [a-z]{1,4}[/-]\d))
  [ :]*((?=[a-z/.-]*\d)[a-z\d]+(?:[/.-][a-z\d]+)*)`;
const OF_SOMETHING_ELSE = /\b(?:legge|decreto|offerta|fattura|via|piazza|sede|addendum|appendice)\b/;

function numberOf({ passages }: Survey): Words | undefined {
  return passages.slice(0, 15).flatMap((passage) => {
    const match = NUMBERED.exec(passage.folded);
    if (!match || OF_SOMETHING_ELSE.test(match[0])) return [];
    const to = match.index + match[0].length;
    return [{ passage, from: to - (match[1] as string).length, to }];
  })[0];
}

const FEE =
  /canone|corrispettivo|onorario|tariffa|forfait|\bpremio|compenso|prezzo|\bcosto|\bquota|importo|abbonamento|\bfees?\b|\bprice|\brent\b/;
/** Such a sum is not what the whole contract costs for a period. */
const NOT_THE_FEE =
  /penal|cauzion|deposito|massimale|franchigia|una tantum|aggiuntiv|\bin piu\b|eccedent|passera|da (?:€|euro)/;
const FOR_EACH_UNIT =
  /^[^.;]{0,25}?(?:cadaun|\bper (?!(?:ogni |ciascun )?(?:mese|anno|trimestre|month|year|annum)|l'|il |la |i |le |un ))/;

function feeIn(passage: Passage, above: Passage | undefined): (Words & { fee: Fee }) | undefined {
  const { folded } = passage;
  const heading = above && above.text.length < 30 ? above.folded : "";
  const amount = FEE.test(heading + folded)
    ? findAmounts(folded).find(({ from }) => FEE.test(heading + folded.slice(0, from)))
    : undefined;
  if (!amount || NOT_THE_FEE.test(folded.slice(0, amount.to)) || FOR_EACH_UNIT.test(folded.slice(amount.to)))
    return undefined;
  // "Euro 680 al mese" or "canone annuo di euro 2.880". A word after "in rate" tells only how it is paid.
  const isOfTheSum = (between: string): boolean =>
    !/\brat[ae]\b|pag|fattur|vers|\bpaid|payable|billed|€|euro/.test(between);
  const rates = findRates(folded);
  const after = rates.find(
    ({ from }) => from >= amount.to && from < amount.to + 60 && isOfTheSum(folded.slice(amount.to, from)),
  );
  const before = rates.findLast(
    ({ from, to }) => to <= amount.from && FEE.test(folded.slice(Math.max(0, from - 45), to + 25)),
  );
  const rate = after && after.from <= amount.to + 2 ? after : (before ?? after);
  const fee = Facts.shape.canone.safeParse({ euro: amount.euro, ogni: rate?.every }).data;
  return fee && rate
    ? { passage, from: Math.min(rate.from, amount.from), to: Math.max(rate.to, amount.to), fee }
    : undefined;
}

type Details = { dati: Partial<Pick<Facts, (typeof DETAIL_FIELDS)[number]>>; fonti: SourcedFacts["fonti"] };

const READ = new WeakMap<Survey, Details>();

export function detailsOf(survey: Survey): Details {
  const known = READ.get(survey);
  if (known) return structuredClone(known);
  const details: Details = { dati: {}, fonti: {} };
  const fee = survey.passages.flatMap((passage, i) => feeIn(passage, survey.passages[i - 1]) ?? [])[0];
  for (const [field, words] of Object.entries({ ...otherParty(survey), numero: numberOf(survey), canone: fee })) {
    if (!words) continue;
    Object.assign(details.dati, { [field]: words === fee ? fee.fee : textAt(words) });
    Object.assign(details.fonti, { [field]: quoteIn(survey.document, words.passage, words) });
  }
  READ.set(survey, details);
  return structuredClone(details);
}
