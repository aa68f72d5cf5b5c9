import { noticeDay, termEnd } from "../calendar/count.ts";
import { copyFields, type Facts, type Field, type Reading, type Sourced, sameValue } from "../facts.ts";
import { FIELD_NAMES, KIND_NAMES, sayField } from "../wording.ts";
import { type Claim, factsOf, resolve } from "./claim.ts";
import { EXPIRY, GOING_ON } from "./cues.ts";
import { documentDoubts, gaps, impossibilities, overlooked, wordingDoubts } from "./doubts.ts";
import { ROLE_NAMES, ROLES } from "./roles.ts";
import { rulesOpinion } from "./rules.ts";
import { type Candidate, type Survey, sameMeaning, spanOf } from "./survey.ts";
import { isAnotherPaper, looksLikeContract, nameOf } from "./title.ts";

/** The claim, completed by the rules wherever that changes no deadline. */
function aligned(claim: Claim, rules: Claim): Claim {
  const result = { ...claim };
  // A contract with no end has only a recesso, whose notice makes no deadline.
  if (claim.tipo === "indeterminato") delete result.preavviso;
  for (const role of ROLES) {
    const [mine, sure] = [result[role], rules[role]];
    // When both readers have the same value, the person is shown the sentence that supports it.
    if (mine && sure && sameMeaning(mine, sure)) result[role] = sure;
  }
  // For "2 anni, rinnovato per pari periodo" a reader may fairly point at "2 anni".
  if (result.rinnovo && rules.rinnovo?.value.kind === "same") {
    const [mine, same] = [result, rules].map((one) => factsOf(one).rinnovo);
    if (same && sameValue(mine ?? null, same)) result.rinnovo = rules.rinnovo;
  }
  const endOf = (one: Claim): string | null => termEnd(factsOf(one));
  const { decorrenza, durata, scadenza } = rules;
  const completed = { decorrenza, durata, scadenza, ...result };
  return endOf(completed) === endOf(result) && claim.tipo !== "non_contratto" ? completed : result;
}

/** A source proves that a value is there, not what it means. */
function roleDoubts(claim: Claim): string[] {
  const unsupported = ROLES.flatMap((role) => {
    const candidate = claim[role];
    if (!candidate || candidate.support[role]) return [];
    return [`La frase in cui compare «${spanOf(candidate)}» non dice che sia ${ROLE_NAMES[role]}.`];
  });
  const twice = claim.preavviso && [claim.durata, claim.rinnovo].includes(claim.preavviso);
  return twice ? [...unsupported, "Lo stesso valore è indicato come preavviso e come durata."] : unsupported;
}

/** Where the rules are sure of something else. Where they have no opinion, the model's reading stands. */
function disagreements(model: Facts, rules: Facts): string[] {
  const differs = (field: Field): boolean => {
    if (field === "tipo") return !["non_so", "non_contratto", model.tipo].includes(rules.tipo);
    if (field === "scadenza") return rules.scadenza !== null && termEnd(model) !== termEnd(rules);
    return rules[field] !== null && !sameValue(model[field], rules[field]);
  };
  const fields = (["tipo", "decorrenza", "durata", "scadenza", "preavviso", "giorno_fisso", "rinnovo"] as const).filter(
    differs,
  );
  return fields.map((field) => {
    const said = sayField(field === "scadenza" ? { ...model, scadenza: termEnd(model) } : model, field);
    return `${FIELD_NAMES[field]}: il modello ${said ? `legge «${said}»` : "non trova niente"}, le regole leggono «${sayField(rules, field)}».`;
  });
}

/** "Ten days before the event" is plainly no disdetta. "Ten days before" may be one. */
function precedesOtherEvent({ passage: { folded }, value }: Candidate): boolean {
  const event = /^\W*(?:prima d|prior to|before )\S* ?(.{0,40})/.exec(folded.slice(value.to))?.[0];
  return (
    event !== undefined && !EXPIRY.test(event) && !/fine|termine|data|essa|date/.test(event) && !GOING_ON.test(folded)
  );
}

/** "Nothing to send" is the costliest thing to get wrong, so each way of saying it must earn its place. */
function kindDoubts(claim: Claim, rules: Claim, found: Survey): string[] {
  const { tipo } = claim;
  if (tipo === "si_rinnova" || tipo === "non_so") {
    const endless = tipo === "si_rinnova" && rules.tipo !== tipo && !claim.preavviso && !claim.rinnovo;
    return endless ? ["Non trovo la clausola secondo cui si rinnova."] : [];
  }
  const stray =
    tipo === "finisce"
      ? claim.preavviso || claim.rinnovo
      : ROLES.some((role) => claim[role] && (role !== "decorrenza" || tipo === "non_contratto"));
  if (stray) return [`Il modello dice «${KIND_NAMES[tipo]}», ma indica anche valori che lo contraddicono.`];
  if (rules.tipo !== "non_so" && rules.tipo !== "non_contratto") return [];
  if (tipo === "non_contratto") {
    const noticed = !isAnotherPaper(found) && found.candidates.some(({ support }) => support.preavviso);
    return noticed || looksLikeContract(found)
      ? ["Il modello dice che non è un contratto, ma il documento ne ha l'aspetto."]
      : [];
  }
  const term = (claim.scadenza ?? claim.durata)?.passage;
  if (tipo === "indeterminato" || !term) return [`Non trovo la clausola che dice «${KIND_NAMES[tipo]}».`];
  return overlooked(
    claim,
    "preavviso",
    term,
    found.candidates.filter((one) => !precedesOtherEvent(one)),
  );
}

/** The claim without the values that their own sentence belies, wherever the rules have something better. */
function credible(claim: Claim, rules: Claim): Claim {
  const hasTerm = Boolean(rules.scadenza ?? rules.durata);
  const noRenewal = rules.tipo === "finisce" || rules.tipo === "indeterminato";
  const result = { ...claim };
  for (const role of ROLES) {
    const better = role === "preavviso" || role === "rinnovo" ? noRenewal || rules[role] : hasTerm;
    if (better && !claim[role]?.support[role]) delete result[role];
  }
  return result;
}

/** Until a person decides, a disagreement takes the prudent side: it renews, the earlier end, the longer notice. */
function prudentSide(model: Sourced, rules: Sourced): Sourced {
  const result = structuredClone(model);
  const take = (...fields: Field[]): void => copyFields(result, rules, fields);
  if (rules.dati.tipo === "si_rinnova") take("tipo");
  const [end, rulesEnd] = [termEnd(model.dati), termEnd(rules.dati)];
  if (rulesEnd && (!end || rulesEnd < end)) take("decorrenza", "durata", "scadenza");
  const [notice, rulesNotice] = [model.dati.preavviso, rules.dati.preavviso];
  const from = termEnd(result.dati) ?? "2001-01-01";
  if (rulesNotice && (!notice || noticeDay(from, rulesNotice) < noticeDay(from, notice))) take("preavviso", "mezzo");
  if (!model.dati.rinnovo) take("rinnovo");
  if (rules.dati.giorno_fisso) take("giorno_fisso", "mezzo");
  return result;
}

export interface Checked {
  reading: Reading;
  /** How many of the doubts are about the reader, and so might go with another try. */
  faults: number;
}

/** Two readers: code checks the model's claim against each value's sentence, and against the rules. */
export function check(said: Claim, found: Survey): Checked {
  const opinion = rulesOpinion(found);
  const claim = aligned(said, opinion.claim);
  const model = resolve(claim, found);
  const rules = resolve(opinion.claim, found);
  const differences = disagreements(model.dati, rules.dati);
  const faults = [
    ...differences,
    ...roleDoubts(claim),
    ...kindDoubts(claim, opinion.claim, found),
    ...impossibilities(model.dati),
    ...(differences.length > 0
      ? []
      : gaps({ ...claim, rinnovo: claim.rinnovo ?? opinion.claim.rinnovo }, model.dati, found)),
  ];
  const proposed = resolve(credible(claim, opinion.claim), found);
  const reading: Reading = {
    nome: nameOf(found),
    ...(differences.length > 0
      ? { ...prudentSide(proposed, rules), letture: { modello: model, regole: rules } }
      : proposed),
    dubbi: [...documentDoubts(found), ...opinion.conflicts, ...wordingDoubts(claim, model.dati, found), ...faults],
  };
  return { reading, faults: faults.length };
}
