// Places in a document, for a front end that shows it: where a reading's values and sentences stand, and what a person
// means who points at some words.
import { quoteIn } from "../documents/quotation.ts";
import { type Document, label } from "../documents/types.ts";
import { UserError } from "../errors.ts";
import { oneLine } from "../text/one-line.ts";
import { positionOf, splitSentences } from "../text/sentences.ts";
import { findValues, isEnglish } from "../text/values.ts";
import { type Facts, FIELDS, type Field, type Quotation, type Reading } from "./facts.ts";
import { factsOf } from "./read/claim.ts";
import { surveyed } from "./source-text.ts";
import { EXAMPLES, type NewValue, readAnswer, valueFor } from "./typed.ts";
import { FIELD_NAMES } from "./wording.ts";

interface Range {
  from: number;
  to: number;
}

export interface Mark extends Range {
  /** A value, a sentence of the clause, or another sentence to read. */
  kind: "valore" | "clausola" | "altra";
  /** A value's field, or a sentence's place in `da_leggere`. */
  of: Field | number;
}

/** A quotation is on one line, where the document may have line ends. */
function asPattern(words: string): string {
  return words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
}

function findFrom(text: string, pattern: string, start: number, flag: "g" | "y"): Range | undefined {
  const found = Object.assign(new RegExp(pattern, flag), { lastIndex: start }).exec(text);
  return found ? { from: found.index, to: found.index + found[0].length } : undefined;
}

/** A stored position may be out of date. The words around a value are what proves its place. */
function placeOf({ text }: Document, { posizione, prima, testo, dopo }: Quotation): Range | undefined {
  const pattern = `(?<=${asPattern(prima)})${asPattern(testo)}(?=${asPattern(dopo)})`;
  return findFrom(text, pattern, posizione, "y") ?? findFrom(text, pattern, 0, "g");
}

/** What is no longer found in the document gets no mark, never a guess. */
export function marksIn(document: Document, { fonti, da_leggere }: Reading): Mark[] {
  const sentences = da_leggere.flatMap(({ file, testo, pagina, altra }, index): Mark[] => {
    const start = document.pages[pagina - 1] ?? 0;
    const range = file === label(document) && findFrom(document.text, asPattern(testo), start, "g");
    return range ? [{ ...range, kind: altra ? "altra" : "clausola", of: index }] : [];
  });
  const values = FIELDS.flatMap((field): Mark[] => {
    const source = fonti[field];
    const range = source && "file" in source && source.file === label(document) && placeOf(document, source);
    return range ? [{ ...range, kind: "valore", of: field }] : [];
  });
  return [...sentences, ...values];
}

/** A date or a length that a person can click, and the fields that could hold it. */
export interface Pickable extends Range {
  fields: Field[];
}

export function pickablesIn({ text }: Document, from: number, to = text.length): Pickable[] {
  const english = isEnglish(text);
  return splitSentences(text.slice(from, to)).flatMap((sentence) =>
    findValues(sentence.folded, english).map((value) => ({
      from: from + positionOf(sentence, value.from),
      to: from + positionOf(sentence, value.to),
      fields: FIELDS.filter((field) =>
        value.kind === "same" ? field === "rinnovo" : field !== "tipo" && valueFor(field, value) !== undefined,
      ),
    })),
  );
}

/** More words than these are no value. */
const LONGEST = 300;

/** The value that these words give to a field, with them as its source. A selection may hold more words than its value. */
export function pointedAt(document: Document, { from, to }: Range, field: Field, facts: Facts): NewValue[] {
  if (to - from > LONGEST) throw new UserError("Hai selezionato troppo testo: bastano le parole del valore.");
  const survey = surveyed(document);
  const words = oneLine(document.text.slice(from, to));
  const passage = survey.passages.findLast(({ start }) => start <= from);
  const [only, ...others] = survey.candidates.filter(
    (one) => positionOf(one.passage, one.value.from) < to && positionOf(one.passage, one.value.to) > from,
  );
  if (only && field !== "tipo" && others.length === 0 && !("other" in only.value && only.value.other)) {
    const source = quoteIn(survey.document, only.passage, only.value);
    // "Dalle ore 24 del 18 aprile" starts on the 19th, and "per uguale periodo" is the first term's length.
    const start = field === "decorrenza" && factsOf({ tipo: "non_so", decorrenza: only }).decorrenza;
    const same = field === "rinnovo" && only.value.kind === "same" && facts.durata;
    const value = start || same || valueFor(field, only.value);
    if (value) return [{ field, value, source }];
  }
  const isAmbiguous = only && "other" in only.value && only.value.other;
  const answer = passage && !isAmbiguous && readAnswer(field, words);
  if (!answer || answer.every(({ value }) => value === null)) {
    throw new UserError(
      `Da «${words}» non ricavo un valore sicuro per «${FIELD_NAMES[field]}». Scrivilo tu, per esempio ${EXAMPLES[field]}.`,
    );
  }
  const at = Math.max(0, passage.text.indexOf(words, from - passage.start - passage.gaps.length));
  const source = passage.text.includes(words)
    ? quoteIn(survey.document, passage, { from: at, to: at + words.length })
    : undefined;
  return answer.map((one) => ({ ...one, source }));
}
