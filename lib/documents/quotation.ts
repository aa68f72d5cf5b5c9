import { z } from "zod";
import { positionOf, type Sentence } from "../text/sentences.ts";
import { type Document, label, pageAt } from "./types.ts";

/** Some words of a document, with their place and the words around them. */
export const Quotation = z.object({
  file: z.string(),
  pagina: z.int(),
  posizione: z.int(),
  prima: z.string(),
  testo: z.string(),
  dopo: z.string(),
});
export type Quotation = z.infer<typeof Quotation>;

/** How many characters are kept on each side. */
const CONTEXT = 160;

/** `from` and `to` are positions in the sentence. */
export function quoteIn(document: Document, sentence: Sentence, { from, to }: { from: number; to: number }): Quotation {
  return {
    file: label(document),
    pagina: pageAt(document, positionOf(sentence, from)),
    posizione: positionOf(sentence, from),
    prima: sentence.text.slice(Math.max(0, from - CONTEXT), from),
    testo: sentence.text.slice(from, to),
    dopo: sentence.text.slice(to, to + CONTEXT),
  };
}

/** A value comes from the document, or was typed by a person and is marked as theirs. */
export const Source = z.union([Quotation, z.object({ persona: z.literal(true), nel_documento: z.boolean() })]);
export type Source = z.infer<typeof Source>;
