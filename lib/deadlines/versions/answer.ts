// The form that the model fills in `guidata`, and how code turns its words into places in the document.

import { z } from "zod";
import { NOT_STATED } from "../../agent/form.ts";
import { fold } from "../../text/sentences.ts";
import { findValues } from "../../text/values.ts";
import type { Kind } from "../facts.ts";
import type { Passage } from "../read/candidate.ts";
import type { LocatedAnswer } from "../read/checks.ts";
import { likeliest, placesOf, sentenceQuoted, sentenceWith } from "../read/locate.ts";
import { ROLES, type Role, suits } from "../read/roles.ts";

/** No two choices open with the same word: a model writes word by word, and would add up their chances. */
export const ENDINGS = {
  "si rinnova": "si_rinnova",
  "finisce da solo": "finisce",
  "a tempo indeterminato": "indeterminato",
  [NOT_STATED]: "non_so",
} as const satisfies Record<string, Kind>;

const words = z.string().max(80);

/** The model writes the fields in this order, so it says what happens at the end after it has copied the evidence. */
export const Answer = z.object({
  documento: z.enum(["contratto", "fattura", "altro"]),
  data_di_inizio: words,
  durata_iniziale: words,
  data_di_scadenza: words,
  durata_del_rinnovo: words,
  preavviso_di_disdetta: words,
  alla_scadenza: z.enum(Object.keys(ENDINGS) as (keyof typeof ENDINGS)[]),
  frase_da_leggere: words,
});
export type Answer = z.infer<typeof Answer>;

export const FIELD_OF = {
  decorrenza: "data_di_inizio",
  durata: "durata_iniziale",
  scadenza: "data_di_scadenza",
  rinnovo: "durata_del_rinnovo",
  preavviso: "preavviso_di_disdetta",
} as const satisfies Record<Role, keyof Answer>;

/** A date given as the duration is the end, and a length given as the end is the duration. */
function wordsFor(role: Role, answer: Answer, english: boolean): string {
  const own = answer[FIELD_OF[role]];
  const twin = role === "scadenza" ? answer.durata_iniziale : role === "durata" ? answer.data_di_scadenza : NOT_STATED;
  const values = findValues(fold(twin), english);
  return own === NOT_STATED && values.length > 0 && values.every((value) => suits(value, role)) ? twin : own;
}

/** Finds the answer's words in the passages that the model was shown. Words that are not there count for nothing. */
export function placed(answer: Answer, passages: Passage[], english: boolean): LocatedAnswer {
  const quoted = sentenceQuoted(answer.frase_da_leggere, passages);
  // It names the kind of paper before it has read the term, and may call a letter "altro" and then say that it renews.
  const hesitates = answer.documento === "altro" && answer.alla_scadenza !== NOT_STATED;
  const tipo = answer.documento === "contratto" || hesitates ? ENDINGS[answer.alla_scadenza] : "non_contratto";
  const located: LocatedAnswer = { claim: { tipo }, hesitates, unread: {}, pointed: quoted ? [quoted] : [] };
  for (const role of ROLES) {
    const text = wordsFor(role, answer, english);
    if (text === NOT_STATED) continue;
    // "12 mesi" given for two fields means two places, if it is written twice.
    const taken = Object.values(located.claim);
    const places = placesOf(text, role, passages, english).sort(
      (a, b) => Number(taken.includes(a)) - Number(taken.includes(b)),
    );
    const candidate = likeliest(places, role);
    const passage = sentenceWith(text, passages);
    if (candidate) located.claim[role] = candidate;
    else if (passage) located.unread[role] = { words: text, passage };
  }
  return located;
}
