import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { marked } from "marked";
import { expect, test } from "vitest";
import { lessons, recordedLogs } from "../../lib/course/lessons.ts";
import { readLog } from "../../lib/log/read.ts";
import { ROOT } from "../support/command.ts";
import { blocksOf, LESSON_PAGES, PAGES, read } from "./pages.ts";

test.each(LESSON_PAGES)("each block of %s says where it comes from, and quoted code is the source's", (page) => {
  const lines = (text) => text.replace(/^ +/gm, "");
  for (const { lang, text, mark, value } of blocksOf(page)) {
    if (lang === "ts") expect(lines(read(value)), text).toContain(lines(text));
    else if (lang !== "sh") expect(["output", "recorded", "example"], text).toContain(mark);
  }
});

test.each(PAGES)("the links of %s resolve", (page) => {
  const slug = (text) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, "")
      .replaceAll(" ", "-");
  marked.walkTokens(marked.lexer(read(page)), ({ type, href }) => {
    if ((type !== "link" && type !== "image") || /^https?:/.test(href)) return;
    const [file, anchor] = href.split("#");
    const target = file ? join(dirname(page), file) : page;
    expect(existsSync(join(ROOT, target)), href).toBe(true);
    if (anchor) expect([...read(target).matchAll(/^#+ (.*)/gm)].map(([, title]) => slug(title))).toContain(anchor);
  });
});

test.each(lessons())("lesson $number has every part, and the start page lists it", (lesson) => {
  const { number, title, minutes, markdown, path } = lesson;
  expect(minutes).toBeGreaterThanOrEqual(30);
  expect(minutes).toBeLessThanOrEqual(60);
  const parts = ["Alla fine saprai", "<!-- output -->", "## Laboratorio", "## Quiz", "## In breve"];
  for (const part of [...parts, `lab ${number}\n`, `lab ${number} --senza-codice`, `quiz ${number}\n`])
    expect(markdown).toContain(part);
  expect(read("lessons/README.md")).toContain(`| [${number}. ${title}](${path.split("/").at(-1)}) | ${minutes} |`);
});

test.each([...recordedLogs()])("the log %s says whether it is real, and names its model", (name, path) => {
  const { events, damaged } = readLog(path);
  const [{ origine, modello }] = events;
  expect(damaged).toEqual([]);
  expect(origine).toMatch(name.startsWith("vero-") ? /^ESECUZIONE VERA/ : /^REGISTRO COSTRUITO/);
  expect(modello === "copione").toBe(name.startsWith("costruito-"));
});

test("no two worksheets work in the same folder, since a student does them one after another", () => {
  const folders = Array.from({ length: 10 }, (_, n) => [
    ...new Set(read(`labs/${n + 1}-scheda/lab.json`).match(/prove\/[\w-]+/g)),
  ]).flat();
  expect(folders).toEqual([...new Set(folders)]);
});
