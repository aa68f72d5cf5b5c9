import type { Document } from "../../documents/types.ts";
import { splitSentences } from "../../text/sentences.ts";
import { findValues, isEnglish } from "../../text/values.ts";
import { type Candidate, isSure, mayBe, type Passage } from "./candidate.ts";
import { AMENDS, DISDETTA, TERM_HEADING } from "./cues.ts";
import type { Role } from "./roles.ts";
import { moveTheEnd } from "./rules/addenda.ts";
import { type ExitWords, findExits } from "./rules/exits.ts";
import type { Finding } from "./rules/rule.ts";
import { linkStarts } from "./rules/starts.ts";
import { type Statement, statementOf } from "./rules/statements.ts";
import { ruleFor } from "./rules/values.ts";
import { withTicks } from "./ticks.ts";

/** All that code can see in a document by itself. The rules, the choice of passages and the checks share it. */
export interface Survey {
  document: Document;
  english: boolean;
  passages: Passage[];
  candidates: Candidate[];
  exits: ExitWords[];
  /** The user's own firm, which is never the other party. */
  firm?: string | undefined;
}

/** How many sentences after "it renews" may still belong to that clause. */
const CLAUSE_REACH = 4;
/** It must not part a value from the words that give its role: "60 giorni (5) prima". */
const FOOTNOTE_MARK = /^ ?[([]\d[)\]]/;

/** Nor must a weekday: "scade martedì 7 settembre". */
const WEEKDAY =
  /\b(?:(?:lune|marte|mercole|giove|vener)di'?|sabato|domenica|(?:mon|tues|wednes|thurs|fri|satur|sun)day),? $/;

/** Without the gaps that unticked options leave. */
const closedUp = (folded: string): string => folded.replace(/ {2,}/g, " ");

export const OUTSIDE_THE_CLAUSE: Finding = {
  name: "preavviso-fuori-clausola",
  role: "preavviso",
  guess: true,
  never: ["durata", "rinnovo"],
  reason: "la clausola sul rinnovo ha già il suo preavviso, e questa frase non parla di disdetta",
  yes: ["Il contratto si rinnova, salvo disdetta 60 giorni prima. Vi scriveremo [30 giorni] prima della scadenza."],
  no: ["Il contratto si rinnova, salvo disdetta. Scriveteci [30 giorni] prima della scadenza."],
};

function keepToTheClause(candidates: Candidate[]): void {
  const notices = candidates.filter((one) => isSure(one, "preavviso"));
  const explicit = ({ passage }: Candidate): boolean =>
    passage.statement?.says === "si_rinnova" || DISDETTA.test(passage.folded) || AMENDS.test(passage.folded);
  if (notices.some(explicit)) for (const one of notices) if (!explicit(one)) one.rule = OUTSIDE_THE_CLAUSE;
}

export function surveyOf(document: Document, firm?: string): Survey {
  const english = isEnglish(document.text);
  let lastRenewal = Number.NEGATIVE_INFINITY;
  const passages = withTicks(splitSentences(document.text), document.text).map(
    (sentence, index, sentences): Passage => {
      const { folded } = sentence;
      const passage: Passage = { ...sentence, index, statement: statementOf(folded), candidates: [] };
      const renews = passage.statement?.says === "si_rinnova";
      const followsRenewal = index - lastRenewal <= CLAUSE_REACH;
      const headed = TERM_HEADING.test(sentences[index - 1]?.folded ?? "");
      if (renews) lastRenewal = index;
      passage.candidates = findValues(folded, english).map((value, i, values) => {
        const before = closedUp(folded.slice(0, value.from)).replace(WEEKDAY, "");
        const near = closedUp(folded.slice(values[i - 1]?.to ?? 0, value.from)).replace(WEEKDAY, "");
        const after = closedUp(folded.slice(value.to)).replace(FOOTNOTE_MARK, "");
        const words = folded.slice(value.from, value.to);
        const setting = {
          value,
          words,
          sentence: closedUp(folded),
          before,
          near,
          after,
          renews,
          followsRenewal,
          headed,
        };
        return { value, passage, rule: ruleFor(setting) };
      });
      return passage;
    },
  );
  const candidates = passages.flatMap((passage) => passage.candidates);
  linkStarts(passages, candidates, english);
  keepToTheClause(candidates);
  moveTheEnd(passages);
  return { document, english, passages, candidates, exits: findExits(passages), firm };
}

export function sureOf({ candidates }: Survey, role: Role): Candidate[] {
  return candidates.filter((one) => isSure(one, role));
}

/** The values that the rules give to a role, surely or as a guess. */
export function possibly({ candidates }: Survey, role: Role): Candidate[] {
  return candidates.filter((one) => mayBe(one, role));
}

export function saying({ passages }: Survey, says: Statement["says"]): Passage[] {
  return passages.filter(({ statement }) => statement?.says === says);
}
