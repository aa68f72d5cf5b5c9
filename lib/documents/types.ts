/** A file on disk, or one attachment in it. */
export interface Origin {
  /** The name that the user sees: relative to the folder they gave. */
  file: string;
  /** Absolute. */
  path: string;
  attachment?: string;
  /** SHA-256 of the whole file. Empty when the file could not be opened, or is too large to read. */
  hash: string;
}

/** A place on a drawn page, from its top left corner, as shares of its width and height. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Some characters, and where they are drawn. */
export interface Glyph extends Rect {
  text: string;
}

/** What OCR saw on a page, once it had turned it by `angle` degrees. */
export interface Scan {
  angle: number;
  words: Glyph[];
}

/** A document that has a look of its own, which `drawn/` can show. */
export interface Look {
  format: "pdf" | "image" | "heic";
  /** SHA-256 of its own bytes, which may lie in an envelope or an e-mail. */
  hash: string;
  /** By page, from 0. */
  scans: Record<number, Scan>;
}

/** What a file says, whatever its format. */
export interface Content {
  text: string;
  /** Where each page starts in `text`. A format without pages has one. */
  pages: number[];
  /** Some of the text was recognised from an image, so any character may be wrong. */
  ocr: boolean;
  /** What the reader should know about the file, such as that its signature was not verified. */
  warnings: string[];
  /** Reasons why the text may not mean what it seems to, such as a reply that quotes an older message. */
  doubts?: string[];
  look?: Look;
}

export type Document = Origin & Content;

export interface Unreadable extends Origin {
  /** In Italian: the cause, then the remedy. */
  problem: string;
}

export function isReadable<Item extends object>(item: Item): item is Extract<Item, Content> {
  return "text" in item;
}

/** The name of a file or attachment, as one line. */
export function label({ file, attachment }: Pick<Origin, "file" | "attachment">): string {
  return attachment ? `${file} › ${attachment}` : file;
}

export function pageAt({ pages }: Content, position: number): number {
  return pages.findLastIndex((start) => start <= position) + 1;
}

/** What casts doubt on any reading of this document. */
export function documentDoubts({ ocr, doubts = [] }: Content): string[] {
  const scanned = "Il testo viene da una scansione o da una foto: controlla ogni cifra sull'originale.";
  return ocr ? [scanned, ...doubts] : doubts;
}
