import { termEnd } from "../calendar/count.ts";
import { factsOf } from "./claim.ts";
import { DISDETTA, RENEWAL } from "./cues.ts";
import { amendedValues } from "./doubts.ts";
import { ROLES } from "./roles.ts";
import { rulesOpinion } from "./rules.ts";
import type { Passage, Survey } from "./survey.ts";
import { titleOf } from "./title.ts";

/** Tokens for the passages of each try. With the instructions, a request stays under 2,000. */
const ROOM = { first: 750, second: 1080 };
/** What a candidate's label and a passage's line cost. */
const LABEL_TOKENS = 5;

export interface Selection {
  passages: Passage[];
  /** Passages on the term or the renewal that did not fit. */
  leftOut: Passage[];
}

/** An estimate on the high side, made for the tokenisers that are worst at Italian. */
function tokensIn({ text, candidates }: Passage, english: boolean): number {
  const letters = text.match(/[a-z ]/g)?.length ?? 0;
  const capitals = text.match(/[A-Z]/g)?.length ?? 0;
  const others = Buffer.byteLength(text) - letters - capitals;
  return letters * (english ? 0.24 : 0.4) + capitals * 0.6 + others + LABEL_TOKENS * (candidates.length + 0.5);
}

/** From the clause itself down to text that only fills spare room. */
const RANK = { clause: 6, start: 5, topic: 4, likely: 3, nearby: 2, possible: 1, rest: 0 };

/** How many sentences make a document's opening. */
const OPENING = 10;

function ranks(found: Survey): number[] {
  const has = ({ candidates }: Passage, level: string, roles: readonly (typeof ROLES)[number][] = ROLES): boolean =>
    candidates.some(({ support }) => roles.some((role) => support[role] === level));
  const amending = new Set(amendedValues(found).map(({ passage }) => passage));
  const isClause = (passage: Passage): boolean =>
    passage.statement !== null || has(passage, "sure", ROLES.slice(1)) || amending.has(passage);
  const clauses = found.passages.filter(isClause);
  // Without a clause in the usual words, an end or a duration in any words marks the place to read.
  const anchors =
    clauses.length > 0 ? clauses : found.passages.filter((one) => has(one, "possible", ["scadenza", "durata"]));
  const near = new Set(anchors.flatMap(({ index }) => [-2, -1, 0, 1, 2, 3, 4].map((step) => index + step)));
  const title = titleOf(found) ?? found.passages[0];

  return found.passages.map((passage) => {
    if (isClause(passage)) return RANK.clause;
    if (has(passage, "sure") || (passage === title && passage.text.length < 200)) return RANK.start;
    const topic =
      (DISDETTA.test(passage.folded) || RENEWAL.test(passage.folded)) && !/\b134[12]\b/.test(passage.folded);
    const close = near.has(passage.index);
    if (close && ((topic && passage.text.length > 40) || has(passage, "possible"))) return RANK.topic;
    if (has(passage, "possible", ["decorrenza", "scadenza"]) || /\bdurata\b|\bterm of this/.test(passage.folded))
      return RANK.likely;
    // With no clause at all, the dates at the top tell what kind of paper this is.
    if (clauses.length === 0 && passage.index < OPENING && passage.candidates.length > 0) return RANK.likely;
    if (close || topic) return RANK.nearby;
    return has(passage, "possible") ? RANK.possible : RANK.rest;
  });
}

/** Whether the usual words already give a whole clause, so that a first try needs little else. */
function isPlain(found: Survey): boolean {
  const { claim } = rulesOpinion(found);
  const ends = termEnd(factsOf(claim)) !== null;
  return claim.tipo === "indeterminato" || (ends && (claim.tipo === "finisce" || claim.preavviso !== undefined));
}

/** Code picks what the model reads, so that a long policy costs about as much as a short letter. */
export function selectPassages(found: Survey, attempt: keyof typeof ROOM): Selection {
  const rank = ranks(found);
  const lowest = attempt === "second" ? RANK.rest : isPlain(found) ? RANK.topic : RANK.possible;
  const rankOf = ({ index }: Passage): number => rank[index] as number;
  const sureValues = ({ candidates }: Passage): number =>
    candidates.filter(({ support }) => Object.values(support).includes("sure")).length;
  const wanted = found.passages
    .filter((passage) => rankOf(passage) >= lowest)
    .sort((a, b) => rankOf(b) - rankOf(a) || Math.sign(sureValues(b)) - Math.sign(sureValues(a)));

  const selection: Selection = { passages: [], leftOut: [] };
  const seen = new Set<string>();
  let room = ROOM[attempt];
  for (const passage of wanted) {
    // A sentence repeated on every page is read once.
    if (seen.has(passage.folded)) continue;
    seen.add(passage.folded);
    const cost = tokensIn(passage, found.english);
    if (cost <= room) {
      room -= cost;
      selection.passages.push(passage);
    } else if (rankOf(passage) === RANK.clause) selection.leftOut.push(passage);
    else if (rankOf(passage) === RANK.rest) break;
  }
  selection.passages.sort((a, b) => a.index - b.index);
  return selection;
}
