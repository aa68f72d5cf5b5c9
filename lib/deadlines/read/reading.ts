import { quoteIn } from "../../documents/quotation.ts";
import { documentDoubts } from "../../documents/types.ts";
import type { Reading } from "../facts.ts";
import { mayBe, type Passage, spanOf } from "./candidate.ts";
import { type Claim, resolve, sentencesOf, statementFor } from "./claim.ts";
import { detailsOf } from "./details.ts";
import { brokenNumbers, gaps, impossibilities, unclearOptions, wordingDoubts } from "./doubts.ts";
import { unreadExits } from "./open-values.ts";
import { chosen, exitDoubts, exitsFor, wordsOf } from "./other-exits.ts";
import { ROLES } from "./roles.ts";
import { NOTICE_QUALIFIERS } from "./rules/notice-qualifiers.ts";
import { TERM_QUALIFIERS } from "./rules/term-qualifiers.ts";
import { contractStarts } from "./sections.ts";
import type { Survey } from "./survey.ts";
import { hasContractHeading, nameOf } from "./title.ts";
import { toRead } from "./to-read.ts";

export const QUALIFIERS = [...NOTICE_QUALIFIERS, ...TERM_QUALIFIERS];

/** "Not a contract" ends all watching, so a paper with a contract's title and an end never gets it without a doubt. */
function dismissed({ tipo }: Claim, survey: Survey): string[] {
  const ends = survey.candidates.some((one) => mayBe(one, "scadenza") || mayBe(one, "durata"));
  return tipo === "non_contratto" && ends && hasContractHeading(survey)
    ? ["Non sembra un contratto, ma ne ha il titolo e indica una scadenza o una durata."]
    : [];
}

export const SPLIT_IT = "dividilo, perché ognuno abbia il suo termine.";

function several(survey: Survey): string[] {
  const { length } = contractStarts(survey);
  return length > 1 ? [`Il file sembra contenere ${length} contratti: ${SPLIT_IT}`] : [];
}

/** What the gate shows for a claim, whoever made it. `doubts` are the reader's own, and `pointed` the model's sentences. */
export function readingOf(claim: Claim, survey: Survey, doubts: string[], pointed?: Passage[]): Reading {
  const { dati, fonti } = resolve(claim, survey);
  const exits = exitsFor(claim, dati, survey);
  for (const exit of chosen(exits)) {
    Object.assign(dati, { [exit.field]: exit.value });
    fonti[exit.field] = quoteIn(survey.document, exit.passage, exit);
  }
  const details = detailsOf(survey);
  // An invoice's number and total are not a contract's.
  if (claim.tipo !== "non_contratto" || dati.uscita_libera) {
    Object.assign(dati, details.dati);
    Object.assign(fonti, details.fonti);
  }
  const qualified = QUALIFIERS.flatMap((rule) => {
    const [words] = rule.find(claim, dati, survey);
    return words ? [{ rule, words }] : [];
  });
  const clause = statementFor(claim, survey);
  const sentences = [...new Set([...sentencesOf(claim, survey), ...chosen(exits).map(({ passage }) => passage)])];
  const fired = [
    { rule: clause?.statement?.rule, words: clause?.text.slice(clause.statement?.from, clause.statement?.to) ?? "" },
    ...ROLES.flatMap((role) => claim[role] ?? []).map((one) => ({ rule: one.rule, words: spanOf(one) })),
    ...chosen(exits).map((exit) => ({ rule: exit.rule, words: wordsOf(exit) })),
    ...qualified,
  ];
  return {
    nome: nameOf(survey, details.dati.controparte),
    dati,
    fonti,
    dubbi: [
      ...documentDoubts(survey.document),
      ...several(survey),
      ...doubts,
      ...exitDoubts(exits, survey),
      ...unreadExits({ dati, fonti }, survey),
      ...(doubts.length === 0 ? dismissed(claim, survey) : []),
      ...unclearOptions(claim, sentences),
      ...brokenNumbers(sentences),
      ...wordingDoubts(claim, dati),
      ...qualified.map(({ rule, words }) => `Il documento dice anche «${words}»: ${rule.reason}.`),
      ...impossibilities(dati),
      ...gaps(claim, dati, survey),
    ],
    da_leggere: toRead(sentences, survey, pointed),
    regole: fired.flatMap(({ rule, words }) => (rule ? [{ regola: rule.name, testo: words }] : [])),
  };
}
