// The model only points. Code finds its words in the text, and reads the value from there.
import { fold, type Sentence, splitSentences } from "../text/sentences.ts";
import type { Field } from "./task.ts";
import { type Found, readTyped, sameValue, valuesIn, wordsOf } from "./values.ts";

/** `from` and `to` are positions in the sentence. */
export type Located = Found & { sentence: Sentence };

function textsIn(sentence: Sentence, words: string): Found[] {
  const wanted = wordsOf(words);
  const written = [...sentence.folded.matchAll(/[\p{L}\d]+/gu)];
  return written.flatMap(({ index: from }, i): Found[] => {
    const last = written[i + wanted.length - 1];
    if (!last || wanted.length === 0 || wanted.some((word, k) => written[i + k]?.[0] !== word)) return [];
    const end = last.index + last[0].length;
    // "S.r.l." keeps its last stop, and a name in brackets its bracket.
    const to = /\W/.test(words.slice(-1)) && sentence.text[end] === words.slice(-1) ? end + 1 : end;
    return [{ value: { tipo: "testo", valore: sentence.text.slice(from, to) }, from, to }];
  });
}

/** Where a text says what these words say, however it spells it. Of several places, one that follows the field's name. */
export function locate(words: string, { name, kind }: Pick<Field, "name" | "kind">, text: string): Located | undefined {
  const [only, ...others] = kind === "testo" ? [] : valuesIn(fold(words), kind);
  const meant = others.every(({ value }) => sameValue(value, only?.value ?? null))
    ? (only?.value ?? readTyped(words, kind))
    : undefined;
  if (!meant) return undefined;
  const places = splitSentences(text).flatMap((sentence) => {
    const found = kind === "testo" ? textsIn(sentence, words) : valuesIn(sentence.folded, kind);
    return found.filter(({ value }) => sameValue(value, meant)).map((one) => ({ ...one, sentence }));
  });
  const isNamed = ({ sentence, from }: Located): boolean => sentence.folded.slice(0, from).includes(fold(name));
  return places.find(isNamed) ?? places[0];
}
