import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import * as lab from "../../lib/cli/lab.ts";
import { labOf, labs, ownFile, textOf } from "../../lib/course/labs.ts";
import { lessons } from "../../lib/course/lessons.ts";
import { readProgress } from "../../lib/course/progress.ts";
import { answerIn, isRightAnswer, markSheet } from "../../lib/course/worksheet.ts";
import { calling } from "../deadlines/support.ts";
import { script } from "../measure/support.ts";
import { capture } from "../support/capture.ts";
import { folder, signal } from "../support/command.ts";
import { fakeServer } from "../support/fake-server.ts";
import { inProcess } from "../support/in-process.ts";
import { terminal } from "../support/terminal.ts";
import { squeezed, wordsOf } from "./pages.ts";
import { MISTAKES } from "./wrong-solutions.ts";

// The built one, whose runner starts sooner than its source.
const { checkCode } = createRequire(import.meta.url)("../../dist/course/check.js");
const check = (which, code, options) => checkCode(which, join(folder({ "a.mts": code }), "a.mts"), signal, options);
const run = (lavoro, n, { keys, ...flags } = {}) =>
  capture(() => lab.run(String(n), { lavoro, signal, ...flags }), keys);

test("each lesson has a lab with coding and one without", () => {
  const wanted = lessons().flatMap(({ number }) => [`${number} codice`, `${number} scheda`]);
  expect(new Set(labs().map(({ lesson, tipo }) => `${lesson} ${tipo}`))).toEqual(new Set(wanted));
});

describe.each(labs().filter(({ tipo }) => tipo === "codice"))("$name", (one) => {
  test("starts failing for the intended reason", async () => {
    const last = (await check(one, textOf(one, "inizio"))).results.at(-1);
    expect(last).toMatchObject({ titolo: one.inciampo, superato: false });
    expect(last.messaggio).not.toMatch(/^Il tuo codice/);
  });

  test("its solution passes", async () => {
    const { results } = await check(one, textOf(one, "soluzione"));
    expect(results.filter(({ superato }) => !superato)).toEqual([]);
    expect(results.length).toBeGreaterThan(3);
    expect(Object.keys(MISTAKES[one.name]).length).toBeGreaterThanOrEqual(3);
  });

  test.each(Object.entries(MISTAKES[one.name]))("rejects a solution that %s", async (_, [right, wrong]) => {
    const last = (
      await check(
        one,
        textOf(one, "soluzione").replace(right, () => wrong),
      )
    ).results.at(-1);
    expect(last.superato).toBe(false);
    expect(last.messaggio).not.toMatch(/^Il tuo codice/);
  });
});

describe.each(labs().filter(({ tipo }) => tipo === "scheda"))("$name", (one) => {
  const passes = (sheet) => markSheet(one.domande, sheet).map(({ superato }) => superato);

  test("starts blank, and its solution passes however it is saved", () => {
    const solved = textOf(one, "soluzione");
    expect(passes(textOf(one, "inizio"))).not.toContain(true);
    const saved = [solved.replaceAll("\n", "\r\n"), solved.replaceAll("\n", "\r"), solved.toUpperCase()];
    const typed = [`Il mio compito\n\n${solved}`, solved.replace(/^(Risposta \d+:) /gm, "$1\n")];
    for (const sheet of [solved, ...saved, ...typed]) expect(passes(sheet)).not.toContain(false);
  });

  test("its commands print what the answers rest on", async () => {
    const [cwd, printed] = [folder(), new Map()];
    for (const { comando, si_legge } of one.domande.filter((blank) => blank.comando)) {
      if (!printed.has(comando)) printed.set(comando, await inProcess(wordsOf(comando), { cwd }));
      const { stdout, stderr } = printed.get(comando);
      expect(squeezed(stdout + stderr)).toContain(si_legge);
    }
  });
});

test.each([
  [
    "2 dicembre 2026",
    ["2/12/2026", "il 2 Dicembre 2026", "2026-12-02", "mercoledì 2 dic 2026"],
    ["22 dicembre 2026", "2"],
  ],
  [
    "60 giorni",
    ["60", "sessanta giorni", "60.", "sessanta"],
    ["600", "60 o 90", "", "6", "60 mesi", "circa 60 mesi", "2 mesi"],
  ],
  ["0", ["zero", "nessuna data", "Nessuno", "0 token"], ["una", "non so", "0 mesi"]],
  ["Fatture", ["in Fatture", "nella cartella Fatture", "Fatture/"], ["Duplicati", "in"]],
  ["2,5", ["2.5", "2,5 GB", "circa 2,50"], ["25", "2"]],
  ["1200", ["1.200", "1200 token"], ["1,2"]],
  ["sì", ["Si", "SÌ!"], ["no", "sì e no"]],
  ["leggi_documento", ["leggi documento", "«leggi_documento»"], ["elenca_documenti"]],
])("the answer %s is taken as people type it", (answer, right, wrong) => {
  for (const typed of [...right, ...wrong])
    expect(isRightAnswer({ risposte: [answer] }, typed), typed).toBe(right.includes(typed));
});

describe("a student's code", () => {
  const first = labOf(1, "codice");

  test.each([
    ["export function weights( {\n\nconst = 1", /errore alla riga 3/],
    ["export function weights() {\n  return nulla;\n}", /alla riga 2: nulla is not defined/],
    ["export const weights = () => 4 * 0,001;", /riga 1: .*decimali si scrivono con il punto/s],
    ["export function weights() { process.exit(0); }", /non arriva alla fine/],
    ["export function weights() { for (;;); }", /non arriva alla fine/],
  ])("that breaks is explained: %s", async (code, message) => {
    const { results } = await check(first, code, code.includes("for") ? { patience: 5000 } : {});
    expect(results.at(-1)).toMatchObject({ superato: false, messaggio: expect.stringMatching(message) });
  });

  test.each([
    ["3-agente", "agente.mts"],
    ["3-ciclo", "3-ciclo.mts"],
  ])("of %s is found by `lab 3`, and drives a model with --dal-vivo", async (name, file) => {
    const work = folder({
      [`esercizi/${file}`]: textOf(
        labs().find((one) => one.name === name),
        "soluzione",
      ),
    });
    const reply = script(calling(["giorni_prima", { data: "2027-01-31", giorni: 60 }]), { content: "Ecco." });
    const { url } = await fakeServer({ reply });
    const { code, text } = await run(work, 3, { dalVivo: true, server: url });
    expect([code, text]).toEqual([0, expect.stringContaining("[tool] 2026-12-02")]);
  });
});

test("hints come one at a time, the solution leaves the file alone, and each reset keeps a copy", async () => {
  const work = folder();
  const file = ownFile(labOf(2, "codice"), work);
  expect((await run(work, 2, { suggerimento: true })).text).not.toContain("Suggerimento 2");
  expect((await run(work, 2, { suggerimento: true })).text).toContain("Suggerimento 2 di 3");
  const edits = ["// uno\n", "// due\n"].map((line) => readFileSync(file, "utf8") + line);
  for (const mine of edits) {
    writeFileSync(file, mine);
    expect((await run(work, 2, { soluzione: true })).text).toContain("setUTCDate");
    await run(work, 2, { ricomincia: true });
  }
  await run(work, 2, { ricomincia: true });
  const names = readdirSync(join(work, "esercizi")).filter((name) => name.includes("copia"));
  expect(names.map((name) => readFileSync(join(work, "esercizi", name), "utf8"))).toEqual(edits);
  expect(readFileSync(file, "utf8")).toContain("DA FARE");
  expect(readProgress(work).lezioni[2].codice).toEqual({ superato: false, suggerimenti: 2, soluzione_vista: true });
});

test("a worksheet is answered at the terminal, and takes up where it was left", async () => {
  const work = folder();
  const first = await run(work, 2, { senzaCodice: true, keys: ["45", "60 giorni", "45", "17/12/2026", "", ""] });
  expect([first.code, first.text]).toEqual([1, expect.stringContaining("cinque termini in giorni")]);
  expect(answerIn(readFileSync(ownFile(labOf(2, "scheda"), work), "utf8"), 2)).toBe("17/12/2026");
  expect((await run(work, 2, { senzaCodice: true, keys: ["19 gennaio 2027", "Incompleto"] })).code).toBe(0);
  expect(readProgress(work).lezioni[2].scheda.superato).toBe(true);
});

test("--osserva checks again at each save, and ends when the lab passes", async () => {
  const session = terminal(["lab", "1", "--osserva"]);
  await session.waitFor("Ricontrollo ogni volta");
  const first = labOf(1, "codice");
  writeFileSync(ownFile(first, session.cwd), textOf(first, "soluzione"));
  await session.waitFor("Laboratorio superato");
  expect(await session.done).toBe(0);
});
