// The benchmark's Downloads folder. Its files and its labels were written by a model, after the rules.
import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { gzipSync, strToU8, zipSync } from "fflate";
import { PDFDocument, StandardFonts } from "pdf-lib";
import sharp from "sharp";
import { withPage, withPdf } from "../../lib/documents/formats/pdf/pdfium.ts";
import { render } from "../../lib/documents/formats/pdf/scan.ts";
import { seeded } from "../../lib/random.ts";
import { shipped } from "../../lib/shipped.ts";
import { readText } from "../../lib/store.ts";
import { DUPLICATES } from "../../lib/tidy/categories.ts";

export interface Case {
  file: string;
  category: string;
  /** For a document: its text, a good name, and the words that give its category away. */
  document?: { text: string; name: string; evidence: string };
  copyOf?: string;
}

/** Small print, so that most documents fill an excerpt as real ones do. */
const SMALL_PRINT = [
  "I dati personali sono trattati secondo il Regolamento (UE) 2016/679, per le sole finalità per cui sono stati raccolti e per il tempo necessario.",
  "L'interessato può chiedere in ogni momento di consultarli, correggerli o cancellarli, scrivendo al titolare del trattamento.",
  "Questa comunicazione è destinata soltanto a chi la riceve; se è arrivata per errore, si prega di avvisare il mittente e di eliminarla.",
  "Per informazioni gli uffici rispondono dal lunedì al venerdì, dalle 9 alle 13 e dalle 14 alle 17, esclusi i giorni festivi.",
  "Prima di stampare queste pagine pensa all'ambiente: la copia elettronica ha lo stesso contenuto e si conserva più facilmente.",
];

/** Files with no text to read. Some are in formats that the default list does not know, as in any real folder. */
const OTHERS: Record<string, string> = {
  Immagini:
    "IMG_4021.JPG, IMG_4022.jpeg, Schermata 2026-03-02 alle 10.14.55.png, logo studio.webp, gatto.gif, DSC0091.ARW",
  Audio: "intervista.mp3, Registrazione 12.m4a, PTT-20260301-WA0004.opus",
  Video: "VID_20260412.mp4, recita.MOV, lezione 3.mkv",
  Archivi: "foto vacanze.zip, backup-sito.tar.gz, pratiche 2024.7z",
  Programmi: "Lettore-5.2.dmg, FirmaFacile.pkg, setup_x64.exe, Editor.AppImage",
  Tabelle: "budget 2026.xlsx, clienti.csv, turni.ods",
  Presentazioni: "riunione soci.pptx, Lancio prodotto.key",
  Libri: "il faro spento.epub",
  "Calendari e contatti": "invite.ics, rubrica.vcf",
  Codice: "rinomina.py, dati.json",
  // A photograph of a document belongs with the documents.
  Fatture: "foto scontrino pranzo.jpg",
};

function documents(): Case[] {
  const blocks = readText(shipped("bench", "tidy", "documents.txt")).split(/^## /m);
  return blocks.slice(1).map((block, index) => {
    const [head = "", ...lines] = block.trim().split("\n");
    const [category = "", file = "", name = ""] = head.split(" | ");
    const body = lines.join("\n").replace("@premessa", [...SMALL_PRINT, ...SMALL_PRINT].join("\n"));
    const footer = index % 4 === 3 || file.endsWith(".xml") ? [] : seeded(file).shuffle(SMALL_PRINT);
    const text = [body.replace(/\[\[|\]\]/g, ""), ...footer].join("\n");
    return { file, category, document: { text, name, evidence: /\[\[(.*)\]\]/.exec(body)?.[1] ?? "" } };
  });
}

/** Another folder: for each file a line "## category | file name", and then its text, if it has any. */
export function casesIn(path: string): Case[] {
  const blocks = readText(path).split(/^## /m);
  return blocks.slice(1).map((block) => {
    const [head = "", ...text] = block.trim().split("\n");
    const [category = "", file = ""] = head.split(" | ");
    return { file, category, ...(text.length > 0 && { document: { text: text.join("\n"), name: "", evidence: "" } }) };
  });
}

export function corpus(): Case[] {
  const others = Object.entries(OTHERS).flatMap(([category, files]) =>
    files.split(", ").map((file) => ({ file, category })),
  );
  const originals = [...documents(), ...others];
  const copies = originals
    .filter(({ file }, index) => index % 7 === 0 && !/\(\d+\)/.test(file))
    .map(({ file }, index) => ({
      file: file.replace(/\.[^.]+$/, index % 3 ? " (6)$&" : " copia$&"),
      category: DUPLICATES,
      copyOf: file,
    }));
  return [...originals, ...copies];
}

async function pdf(text: string): Promise<Uint8Array> {
  const document = await PDFDocument.create();
  const font = await document.embedFont(StandardFonts.Helvetica);
  document.addPage().drawText(text, { x: 50, y: 790, size: 11, lineHeight: 16, maxWidth: 490, font });
  return document.save();
}

async function scan(text: string): Promise<Uint8Array> {
  const drawn = await withPdf(Buffer.from(await pdf(text)), async (opened) => {
    const { pixels, width, height } = withPage(opened, 0, (page) => render(opened, page));
    return sharp(pixels, { raw: { width, height, channels: 4 } })
      .resize(1400)
      .jpeg()
      .toBuffer();
  });
  const document = await PDFDocument.create();
  const page = document.addPage();
  page.drawImage(await document.embedJpg(new Uint8Array(drawn)), page.getSize());
  return document.save();
}

const zip = (files: Record<string, string>): Uint8Array =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, [strToU8(text), { level: 0 }]])));
const lines = (text: string, open: string, close: string): string => text.replace(/.+/g, (line) => open + line + close);

const FORMATS: Record<string, (text: string) => string | Uint8Array | Promise<Uint8Array>> = {
  ".pdf": pdf,
  ".html": (text) => `<!DOCTYPE html><html><body>${lines(text, "<p>", "</p>")}</body></html>`,
  ".eml": (text) => `From: posta@mittente.example\nContent-Type: text/plain; charset=utf-8\n\n${text}`,
  ".rtf": (text) => `{\\rtf1\\ansi ${lines(text, "", "\\par").replace(/[^\n -~]/g, (c) => `\\u${c.charCodeAt(0)}?`)}}`,
  ".docx": (text) =>
    zip({
      "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>',
      "word/document.xml": `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${lines(text, "<w:p><w:r><w:t>", "</w:t></w:r></w:p>")}</w:body></w:document>`,
    }),
  ".odt": (text) =>
    zip({
      mimetype: "application/vnd.oasis.opendocument.text",
      "content.xml": `<office:document-content><office:body><office:text>${lines(text, "<text:p>", "</text:p>")}</office:text></office:body></office:document-content>`,
    }),
};

async function bytesOf({ file, document }: Case): Promise<string | Uint8Array> {
  // Nothing reads a file that has no text, so a few bytes of its own stand for it.
  if (!document) return gzipSync(strToU8(file), { mtime: 0 });
  const format = file.endsWith(".scan.pdf") ? scan : FORMATS[extname(file)];
  return format ? format(document.text) : document.text;
}

export async function writeCorpus(folder: string, cases: Case[]): Promise<void> {
  mkdirSync(folder, { recursive: true });
  const written = new Map<string, string | Uint8Array>();
  for (const one of cases) {
    const bytes = written.get(one.copyOf ?? "") ?? (await bytesOf(one));
    written.set(one.file, bytes);
    writeFileSync(join(folder, one.file), bytes, { flag: "wx" });
    utimesSync(join(folder, one.file), 1e9, 1e9);
  }
}
