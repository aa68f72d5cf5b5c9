// The model quotes a sentence; code finds its source, names the file and the page, and checks what it can.
import { MONTHS } from "../text/italian.ts";
import { IN_WORDS, readNumber } from "../text/numbers.ts";
import { pattern } from "../text/pattern.ts";
import { fold, splitSentences } from "../text/sentences.ts";
import { nameOf, outdated } from "./sources.ts";
import type { Cited, Source } from "./turn.ts";

const CODE = /```[\s\S]*?(?:```|$)|`[^`\n]*`/g;
/** [1], [1, 3] or [fonte 2]. */
const CITATION = / ?\[(?:font[ei] )?(\d{1,3}(?:\s*[,;e–-]\s*\d{1,3})*)\]/gi;
const FILE_NAME = /[\p{L}\d_-]+\.(?:txt|md|pdf|docx?|odt|rtf|eml|p7m|html?)\b/giu;
const LIST_NUMBER = /^\s*\d+[.)]\s/gm;
const FIGURE = new RegExp(
  `(\\d{1,2})[°º]?\\s+(${MONTHS.join("|")})(?:\\s+(\\d{4}))?|(\\d{1,4})[/.-](\\d\\d?)[/.-](\\d{4}|\\d\\d?)(?!\\d)|\\d+(?:[.,]\\d+)*`,
  "gi",
);

/** A model that copies may drop a word or mend an accent. With less than this share found, it did not copy. */
const LEAST_SHARE = 0.5;

/** «Un» is also an article, and «sei» a verb, so a number in words counts only before a unit. */
const COUNTED = pattern`\b(?!un[oa]?\b)(${IN_WORDS})(?=\)? (?:or[ae]|giorn|settiman|mes|ann|euro|per cento))`;

const inDigits = (text: string): string =>
  fold(text).replace(new RegExp(COUNTED, "g"), (words) => String(readNumber(words)));

/** A figure in each form in which it may fairly be repeated, the fullest first. A date is one figure, not three. */
function formsOf([text, day, name, year, first, month, last]: RegExpExecArray): string[] {
  if (name || first) {
    const [d, y] = name ? [day, year] : first?.length === 4 ? [last, first] : [first, last];
    const short = `${Number(d)}/${name ? MONTHS.indexOf(name.toLowerCase()) + 1 : Number(month)}`;
    return y ? [`${short}/${y.padStart(4, "20")}`, short, y.padStart(4, "20")] : [short];
  }
  const value = Number(text.replace(/\.(?=\d{3}(?!\d))/g, "").replace(",", "."));
  return [Number.isNaN(value) ? text : String(value)];
}

/** The dates and numbers in `text` that `evidence` does not hold, however either spells them. */
function unsupported(text: string, evidence: string): string[] {
  const known = new Set([...inDigits(evidence).matchAll(FIGURE)].flatMap(formsOf));
  const strangers = [...inDigits(text).matchAll(FIGURE)].filter((figure) => !known.has(formsOf(figure)[0] as string));
  return [...new Set(strangers.map(([written]) => written))];
}

/** Of the sentences of these sources that hold the answer's figures, or else of all, the one most like the quotation. */
function nearest(sources: Source[], quotation: string, answer: string): { source: Source; sentence: string } {
  const tokens = (words: string): string[] => [
    ...(words.toLowerCase().match(/\p{L}{4,}/gu) ?? []),
    ...[...inDigits(words).matchAll(FIGURE)].flatMap(formsOf),
  ];
  const said = new Set(tokens(`${quotation} ${answer}`));
  // A shared figure says more than a shared word.
  const score = (sentence: string): number =>
    [...new Set(tokens(sentence))].reduce(
      (total, token) => total + (said.has(token) ? (/\d/.test(token) ? 5 : 1) : 0),
      0,
    );
  const all = sources.flatMap((source) => splitSentences(source.testo).map(({ text }) => ({ source, text })));
  const holding = all.filter(({ text }) => unsupported(answer, text).length === 0);
  const { source, text } = (holding.length > 0 ? holding : all).reduce((a, b) =>
    score(b.text) > score(a.text) ? b : a,
  );
  return { source, sentence: text.length > 400 ? `${text.slice(0, 400)}…` : text };
}

/** The numbers belong to one turn: in the next they would point at other passages. */
export function withoutCitations(answer: string): string {
  return answer.replace(new RegExp(`(${CODE.source})|${CITATION.source}`, "gi"), (_, code?: string) => code ?? "");
}

/** The share of a quotation's pairs of words that a text holds. */
function shareOf(quotation: string, text: string): number {
  const wordsOf = (words: string): string[] => fold(words).match(/[a-z\d]+/g) ?? [];
  const [words, whole] = [wordsOf(quotation), ` ${wordsOf(text).join(" ")} `];
  const pairs = words.length > 1 ? words.slice(1).map((word, index) => `${words[index]} ${word}`) : words;
  return pairs.filter((pair) => whole.includes(` ${pair} `)).length / (pairs.length || 1);
}

/** The source that holds the quotation, and the reasons to distrust the answer drawn from it. */
export function cite(quotation: string, answer: string, sources: Source[]): { cited: Cited[]; doubts: string[] } {
  const best = sources.reduce((a, b) => (shareOf(quotation, b.testo) > shareOf(quotation, a.testo) ? b : a));
  const found = shareOf(quotation, best.testo) >= LEAST_SHARE;
  const basis = found ? [best] : sources;
  const { source, sentence } = nearest(basis, found ? quotation : "", answer);
  // A figure that only the question holds is not evidence: "scade il 3 marzo?" may be answered with a wrong yes.
  const evidence = basis.map((one) => `${one.origine}\n${one.testo}`).join("\n");
  const prose = answer.replace(CODE, " ").replace(LIST_NUMBER, " ");
  const files = new Set(prose.match(FILE_NAME)?.filter((file) => !fold(evidence).includes(fold(file))));
  const absent = [...files, ...unsupported(prose.replace(FILE_NAME, " "), evidence)];
  const doubts = [
    !found && `La frase che il modello cita non è nelle fonti. La più simile è in ${nameOf(source)}: «${sentence}»`,
    absent.length > 0 && `Da controllare, perché nelle fonti non lo trovo scritto: ${absent.join("; ")}.`,
    ...basis.filter(({ cambiato }) => cambiato).map(outdated),
  ];
  return {
    cited: found ? [{ numero: sources.indexOf(best) + 1, ...best, estratto: sentence }] : [],
    doubts: doubts.filter((doubt) => doubt !== false),
  };
}
