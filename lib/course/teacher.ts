// The teacher's slides, command sheet and answer key. They are made from the course's files, so they cannot fall behind.
import { basename, join } from "node:path";
import { Marked } from "marked";
import { writeWhole } from "../store.ts";
import { partOf } from "./agent-file.ts";
import { labOf, textOf } from "./labs.ts";
import { type Lesson, lessons, pictureNamed } from "./lessons.ts";
import { courseFolder } from "./progress.ts";
import { quizOf } from "./quiz.ts";

/** How a command or a flag is typed, and what it does. */
export type Usage = [typed: string, description: string];

/** A picture goes inside the page, so that the file can be sent by itself. */
const marked = new Marked({
  renderer: { image: ({ href }) => pictureNamed(basename(href)) ?? "", link: ({ text }) => text },
});
const html = (markdown: string): string => marked.parse(markdown, { async: false });

const PAPER = `@page { size: A4; margin: 14mm }
body { max-width: 46rem; margin: 0 auto; font: 9.5pt/1.35 system-ui, sans-serif }
table { border-collapse: collapse; width: 100% } th, td { padding: 3px 8px 3px 0; border-top: 1px solid #ccc; text-align: left; vertical-align: top }
pre { white-space: pre-wrap; padding: 8px; background: #f4f3ef } h1 ~ h1 { break-before: page }`;

const SLIDES = `@page { size: 16in 9in; margin: 0 }
html { scroll-snap-type: y mandatory } body { margin: 0; font: 2.3vw/1.35 system-ui, sans-serif; color: #1f2a28 }
section { box-sizing: border-box; height: 100vh; padding: 4vh 8vw; display: grid; align-content: center; scroll-snap-align: start; break-after: page }
h1, h2 { margin: 0 0 2vh; color: #1d5f55 } li { margin: 0.4em 0 } svg { width: 100%; height: 56vh }`;

function page(title: string, style: string, body: string): string {
  return `<!doctype html>\n<html lang="it"><meta charset="utf-8"><title>${title}</title><style>${style}</style>\n${body}</html>\n`;
}

const listAfter = (words: string, markdown: string): string =>
  new RegExp(`${words}\\s+((?:- .*\\n)+)`).exec(markdown)?.[1] ?? "";

function slidesOf({ number, title, markdown }: Lesson): string[] {
  const pictures = markdown
    .split(/^(?=## )/m)
    .flatMap((part) =>
      [...part.matchAll(/^!\[(.*)\].*/gm)].map(([image, words]) => `${part.split("\n")[0]}\n\n${image}\n\n${words}`),
    );
  return [
    `# ${number}. ${title}\n\nAlla fine saprai:\n\n${listAfter("Alla fine saprai:", markdown)}`,
    ...pictures,
    ...quizOf(number).aperte.map(({ domanda }) => `## Parliamone\n\n${domanda}`),
    `## In breve\n\n${listAfter("## In breve", markdown)}`,
  ];
}

function keyOf({ number, title }: Lesson): string[] {
  const [{ domande, aperte }, sheet, lab] = [quizOf(number), labOf(number, "scheda"), labOf(number, "codice")];
  const answers = domande.flatMap(({ domanda, opzioni }) =>
    opzioni.filter(({ giusta }) => giusta).map(({ testo, perche }) => `1. ${domanda} **${testo}.** ${perche}`),
  );
  const blanks = (sheet.tipo === "scheda" ? sheet.domande : []).map(
    ({ domanda, risposte, spiegazione }) => `1. ${domanda} **${risposte[0]}.** ${spiegazione}`,
  );
  return [
    `# ${number}. ${title}`,
    "## Quiz",
    answers.join("\n"),
    ...aperte.flatMap(({ domanda, griglia, esempio }) => [
      `**${domanda}** ${esempio}`,
      griglia.map((line) => `- Un punto: ${line}`).join("\n"),
    ]),
    `## Scheda: ${sheet.titolo}`,
    blanks.join("\n"),
    `## Codice: ${lab.titolo}`,
    `~~~~\n${lab.grows ? partOf(number, "soluzione") : textOf(lab, "soluzione")}~~~~`,
  ];
}

function sheetOf(program: string, commands: Usage[], flags: Usage[]): string {
  const table = (title: string, rows: Usage[]): string =>
    [
      `| ${title} | Che cosa fa |`,
      "|---|---|",
      ...rows.map(([typed, description]) => `| \`${typed}\` | ${description} |`),
    ].join("\n");
  const how = `Ogni comando comincia con \`${program.trim()}\` e uno spazio. Aggiungi \`--help\` per vedere le sue opzioni. Ctrl-C lo ferma.`;
  return ["# I comandi del corso", how, table("Comando", commands), table("Con ogni comando", flags)].join("\n\n");
}

/** Returns the files that it wrote. */
export function writeTeacherFiles(work: string, program: string, commands: Usage[], flags: Usage[]): string[] {
  const slides = lessons()
    .flatMap(slidesOf)
    .map((slide) => `<section>${html(slide)}</section>`);
  const pages = {
    "diapositive.html": page("Diapositive", SLIDES, slides.join("\n")),
    "comandi.html": page("I comandi del corso", PAPER, html(sheetOf(program, commands, flags))),
    "soluzioni.html": page("Soluzioni", PAPER, html(lessons().flatMap(keyOf).join("\n\n"))),
  };
  return Object.entries(pages).map(([name, content]) => {
    const path = join(courseFolder(work), "docente", name);
    writeWhole(path, content);
    return path;
  });
}
