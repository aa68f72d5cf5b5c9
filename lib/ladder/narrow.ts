// Five passages are mostly about other things. Given only their nearest sentences, the model reads less, and meets
// fewer figures that it could mistake for the answer.
import { fold, splitSentences } from "../text/sentences.ts";
import type { Documents, Source } from "./turn.ts";

/** About 400 tokens. */
const KEPT_CHARACTERS = 1200;
/** A shorter sentence is a heading, and stays with the next. */
const HEADING_CHARACTERS = 40;
/** Beside the cosine: what a word of the question adds if one sentence alone has it, and what a lower passage loses. */
const WEIGHTS = { word: 0.1, place: 0.02 };

function sentencesOf({ testo }: Source): string[] {
  const joined: string[] = [];
  for (const { text } of splitSentences(testo)) {
    const heading = joined.length > 0 && (joined.at(-1) as string).length < HEADING_CHARACTERS ? joined.pop() : "";
    joined.push(`${heading} ${text}`.trim());
  }
  return joined;
}

const stemsOf = (text: string): Set<string> => new Set(fold(text).match(/\b\w{4,5}/g));

/** With no embedding model the passages stay whole: a question seldom has the very words of its answer. */
export async function narrowed(passages: Source[], question: string, { nearness }: Documents): Promise<Source[]> {
  const all = passages.flatMap((passage, place) =>
    sentencesOf(passage).map((text) => ({ text, place, stems: stemsOf(text) })),
  );
  const cosines =
    all.length > 0 &&
    (await nearness?.(
      question,
      all.map(({ text }) => text),
    ));
  if (!cosines) return passages;
  const scored = all.map((sentence, index) => ({
    ...sentence,
    score: (cosines[index] ?? 0) - WEIGHTS.place * sentence.place,
  }));
  for (const stem of stemsOf(question)) {
    const holders = scored.filter(({ stems }) => stems.has(stem));
    for (const holder of holders) holder.score += WEIGHTS.word / holders.length;
  }
  let room = KEPT_CHARACTERS;
  const kept = scored
    .toSorted((a, b) => b.score - a.score)
    .filter(({ text }) => {
      room -= text.length;
      return room + text.length > 0;
    });
  return passages.flatMap((passage, place) => {
    const own = scored.filter((sentence) => sentence.place === place && kept.includes(sentence));
    return own.length > 0 ? { ...passage, testo: own.map(({ text }) => text).join("\n\n") } : [];
  });
}
