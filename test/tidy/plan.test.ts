import { appendFileSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { NO_MEMORY } from "../../lib/agent/memory.ts";
import { parseCategories } from "../../lib/tidy/categories.ts";
import { doubtsOn, inventedIn, trustAfter } from "../../lib/tidy/checks.ts";
import { classify } from "../../lib/tidy/classify.ts";
import { namer, split, stemFor } from "../../lib/tidy/names.ts";
import { movesOf, planByRules, planWithModel } from "../../lib/tidy/plan.ts";
import { formFor, QUESTION, requestFor } from "../../lib/tidy/question.ts";
import { isInCloud, readQueue } from "../../lib/tidy/queue.ts";
import { keepsName, opinionOn } from "../../lib/tidy/rules.ts";
import { call, scripted, surroundings } from "../support/scripted.ts";
import { CATEGORIES, downloads, signal } from "./support.ts";

const destinations = async ({ path }) =>
  Object.fromEntries(movesOf(await planByRules(path, CATEGORIES, { signal })).map(({ file, to }) => [file, to]));

describe("names", () => {
  test.each([
    ["a.PDF", ".PDF"],
    ["atto.pdf.p7m", ".pdf.p7m"],
    ["sito.tar.gz", ".tar.gz"],
    ["x.7z", ".7z"],
    ["verbale 3.2.2026", ""],
    ["Brilla S.n.c. marzo", ""],
  ])("the extension of %s is «%s»", (name, extension) => expect(split(name).extension).toBe(extension));

  test.each([
    ["Fattura 12/2026 Brilla S.n.c..pdf", "Fattura 12-2026 Brilla Snc"],
    ["../../.ssh/chiave", "ssh chiave"],
    ["conto\u202efdp.exe", "conto fdp exe"],
    ["-rf *", "rf"],
    ["Caffe\u0300: menù\n", "Caffè menù"],
    ["???", ""],
  ])("«%s» is cleaned to «%s»", (proposed, stem) => expect(stemFor(proposed, "a.pdf")).toBe(stem));

  test("letter case and the encoding of accents do not make a name free", () => {
    const free = namer(["CAFFE\u0300.pdf", "caffè (2).PDF"]);
    expect([free("Caffè.pdf"), free("caffè.pdf")]).toEqual(["Caffè (3).pdf", "caffè (4).pdf"]);
  });

  test.each([
    ["scan0042.pdf", false],
    ["Fattura (3).pdf", false],
    ["a81f3c77-02de.pdf", false],
    ["Senza titolo copia.docx", false],
    ["per l'avvocato.pdf", true],
    ["fattura caffe\u0300.pdf", true],
    ["合同书.pdf", true],
  ])("%s says something: %s", (file, kept) => expect(keepsName(file, CATEGORIES)).toBe(kept));
});

describe("the queue", () => {
  test("holds only finished, ordinary files of the top level", async () => {
    const stay = [
      ".env",
      ".a.pdf.icloud",
      "b.pdf.crdownload",
      "c.zip.PART",
      "c.zip",
      "d.dmg.download/d.dmg",
      "E.app/x",
      "f.pages/x",
      "sotto/g.jpg",
      "lettera.docx",
      "~$ttera.docx",
      "h.html",
      "h_files/x.css",
    ];
    const { path } = downloads({
      ...Object.fromEntries(stay.map((file) => [file, file])),
      "vuoto.pdf": "",
      "m.gguf": "m",
      "sì.jpg": "x",
    });
    symlinkSync("sì.jpg", join(path, "link.jpg"));
    symlinkSync("manca", join(path, "rotto.jpg"));
    const { queue, left } = await readQueue(path, { signal, inUse: [join(path, "m.gguf")] });
    expect(queue.map(({ file }) => file)).toEqual(["sì.jpg"]);
    expect(left).toContainEqual({ file: ".a.pdf.icloud", reason: "è su iCloud" });
  });

  test("leaves a file that grows, and with a quiet time one that has just arrived", async () => {
    const { path } = downloads({ "fermo.zip": "x" });
    writeFileSync(join(path, "cresce.zip"), "y");
    const reading = readQueue(path, { signal });
    appendFileSync(join(path, "cresce.zip"), "y");
    expect((await reading).left).toContainEqual({ file: "cresce.zip", reason: "sta ancora cambiando" });
    expect((await readQueue(path, { signal, quietMinutes: 10 })).queue).toEqual([]);
  });

  test("on a Mac, a file with a size and no blocks is in iCloud", () => {
    const platform = vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
    onTestFinished(() => platform.mockRestore());
    expect([isInCloud({ size: 9, blocks: 0 }), isInCloud({ size: 9, blocks: 8 })]).toEqual([true, false]);
  });
});

describe("rules and duplicates", () => {
  test("a copy has the same bytes as a file in the queue or already filed, whatever its name", async () => {
    const files = {
      "mare (1).jpg": "uno",
      "mare.jpg": "uno",
      "mare (2).jpg": "UNO",
      "x.pdf": "due",
      "fatture/rinominata.pdf": "due",
      "solo.zip": "tre",
      "Duplicati/solo.zip": "tre",
    };
    expect(await destinations(downloads(files))).toEqual({
      "mare (1).jpg": "Duplicati/mare (1).jpg",
      "mare.jpg": "Immagini/mare.jpg",
      "mare (2).jpg": "Immagini/mare (2).jpg",
      "x.pdf": "Duplicati/x.pdf",
      "solo.zip": "Archivi/solo.zip",
    });
  });

  test("a subfolder is used as it is spelt, and a file with its name is not in the way", async () => {
    const files = { "a.jpg": "1", "IMMAGINI/A.JPG": "2", "b.zip": "3", archivi: "4" };
    expect(await destinations(downloads(files))).toEqual({
      "a.jpg": "IMMAGINI/a (2).jpg",
      "b.zip": "Archivi (2)/b.zip",
    });
  });

  test.each([
    ["a.pdf", "Brilla\nFATTURA n. 3\nCome da contratto", "Fatture"],
    ["a.pdf", "Le invio in allegato la\nfattura di marzo", undefined],
    ["a.pdf", "Fattura n. 3\nContratto n. 9", undefined],
    ["contratto.pdf", "Fattura n. 3", undefined],
  ])("%s with «%s» is %s", (file, text, name) => expect(opinionOn(file, text, CATEGORIES)?.name).toBe(name));
});

describe("the list of categories", () => {
  const list = readFileSync(join(import.meta.dirname, "fixtures/format-1/categorie.txt"), "utf8");

  test("of format 1 is read however it is saved", () => {
    for (const text of [list, list.replaceAll("\n", "\r\n\r\n"), list.replace(".dwg .dxf", "*.DWG, .dxf")])
      expect(parseCategories(text)).toEqual([
        {
          name: "Clienti",
          description: "lettere e ordini dei clienti",
          cues: ["ordine", "conferma d ordine"],
          extensions: [],
        },
        { name: "Disegni", description: "", cues: [], extensions: [".dwg", ".dxf"] },
        { name: "Varie", description: "varie", cues: [], extensions: [] },
      ]);
  });

  test.each([
    ["A\n../fuori", /riga 2 serve un nome/],
    ["Città\nCITTA\u0300", /ripetuta/],
    ["duplicati", /riservato/],
    ["A|a|.x\nB|b|.x", /\.x è già/],
    ["", /almeno una/],
    [`A|${"a".repeat(900)}`, /superano/],
    ["# formato 2\nA", /più recente/],
    ["{\\rtf1 A}", /solo testo/],
  ])("%j is refused", (text, message) => expect(() => parseCategories(text)).toThrow(message));

  test("of the user's own gets no example of a category that it lacks", () => {
    const shown = (list) => formFor(parseCategories(list)).examples.map(([, { categoria }]) => categoria);
    expect(shown("Clienti\nVarie")).toEqual([]);
    expect(shown("Clienti\nSpese | bollette, scontrini")).toEqual(["bollette, scontrini"]);
    expect(shown("Casa | bollette di casa\nStudio | bollette dello studio")).toEqual([]);
  });

  test.each(["Clienti", "Fornitori"])("lets the model choose %s when two share a description", async (name) => {
    const categories = parseCategories("Clienti | ordini\nFornitori | ordini");
    const model = scripted([call("classifica", { nome: "Ordine Pennino", categoria: `${name}: ordini` })]);
    const { classification } = await classify("a.txt", "Pennino, dieci risme", categories, surroundings(model));
    expect(classification.categoria).toBe(name);
  });
});

const beforeMenu = (request) => request.split(`\n\n${QUESTION}`)[0];

test("the menu follows the text, with descriptions and no folder's name", () => {
  const request = requestFor("", "x", parseCategories("Spese | bollette, scontrini\nDisegni | | .dwg\nVarie"));
  expect(request).toBe("Testo:\nx\n\nChe cos'è questo testo? Le categorie:\n- bollette, scontrini\n- varie\n- non_so");
});

test.each([
  ["scan0042.pdf", "Testo:\nx"],
  ["Fattura (3).pdf", "File: Fattura (3).pdf\nTesto:\nx"],
])("the model sees a name only if it says something: %s", (file, request) => {
  expect(beforeMenu(requestFor(file, "x", CATEGORIES))).toBe(request);
});

test("past a long notice, the model sees the first line with a category's word", () => {
  const request = requestFor(
    "a.txt",
    `${"Premessa.\n".repeat(300)}Ecco la fattura\n${"Coda.\n".repeat(300)}`,
    CATEGORIES,
  );
  expect([request.includes("…\nEcco la fattura\nCoda."), beforeMenu(request).length < 620]).toEqual([true, true]);
});

describe("the model's answer", () => {
  const TEXT = "Cartoleria Pennino S.n.c.\nFattura n. 048 del 12/03/2026\nPagamento entro il 20 aprile 2026";
  const answer = (nome, categoria = "Fatture") => ({ categoria, nome });

  test.each([
    ["Conto Pennino Snc 48 marzo 2026", []],
    ["Fattura Pennino 2026-03-12", []],
    ["Fattura Pennino 2026-03-20", ["20 marzo 2026"]],
    ["Fattura Pennino 12 aprile 2026", ["12 aprile 2026"]],
    ["Fattura Pennino 12 aprile", ["12 aprile"]],
    ["Fattura Pennino marzo 2025", ["marzo 2025"]],
    ["Nota di credito Pennino", []],
    ["Fattura Penna 84 maggio", ["penna", "84", "maggio"]],
  ])("in «%s» these are invented: %j", (name, invented) =>
    expect(inventedIn(name, `${TEXT}, anno 2025`, ["nota di credito"])).toEqual(invented),
  );

  test.each([
    [answer("Fattura Pennino", "Contratti"), /il titolo fa pensare a Fatture/],
    [answer("Documento"), /non dice niente/],
    [answer("", "non_so"), /non sa/],
  ])("%j is a doubt", (given, doubt) =>
    expect(doubtsOn(given, { file: "a.txt", text: TEXT }, CATEGORIES).join()).toMatch(doubt),
  );

  test.each([
    ["risonanza ginocchio.pdf", answer("Referto risonanza ginocchio", "Salute"), []],
    [
      "scan0042.pdf",
      answer("Referto risonanza ginocchio", "Salute"),
      ["Il nome «Referto risonanza ginocchio» non dice niente del testo."],
    ],
    ["fattura.pdf", answer("Esame menisco", "Salute"), ["Il nome del file e il testo fanno pensare a Fatture."]],
  ])("is also held against the file's name, %s", (file, given, doubts) =>
    expect(doubtsOn(given, { file, text: "Menisco nei limiti. Segue fattura." }, CATEGORIES)).toEqual(doubts),
  );

  const LETTER = "Cartoleria Pennino\nDieci risme, totale 48 euro";

  test.each([
    [TEXT, answer("Fattura Pennino.txt"), "Fatture", "Fattura Pennino"],
    [TEXT, answer("Contratto Pennino", "Contratti"), "Fatture", ""],
    [TEXT, answer("", "non_so"), "Fatture", ""],
    [TEXT, "Non saprei.", "Fatture", ""],
    [LETTER, answer("Scontrino Pennino"), "Fatture", "Scontrino Pennino"],
    [
      LETTER,
      answer("Scontrino Pennino", "fatture, bollette, ricevute di acquisti, scontrini"),
      "Fatture",
      "Scontrino Pennino",
    ],
    [LETTER, answer("Scontrino Pennino", "Altro"), "Fatture", "Scontrino Pennino"],
    [LETTER, answer("Scontrino Pennino 84 euro"), "Fatture", ""],
    [LETTER, answer("Lettera Pennino", "Altro"), "Da controllare", ""],
    [LETTER, answer("Scontrino Lumen"), "Da controllare", ""],
    [LETTER, answer("Scontrino Pennino", "Banca"), "Da controllare", ""],
    [LETTER, answer("Scontrino Pennino", "Inventata"), "Da controllare", ""],
  ])("is asked for once, and never undoes a title: %#", async (text, reply, categoria, nome) => {
    const model = scripted([typeof reply === "string" ? reply : call("classifica", reply)]);
    const { classification } = await classify("a.txt", text, CATEGORIES, surroundings(model));
    expect(classification).toMatchObject({ categoria, nome });
  });
});

test.each([
  [2, "Fatture"],
  [3, "Da controllare"],
])("a model that misses %i clear titles sends a file with no sign of its kind to %s", async (missed, category) => {
  const titled = Array.from({ length: missed }, (_, n) => [`scan${n}.txt`, `Referto n. ${n}\nStudio Pennino`]);
  const { path } = downloads({
    "1.txt": "Gentile Pennino",
    "2.txt": "Pennino manda la fattura",
    ...Object.fromEntries(titled),
  });
  const plan = await planByRules(path, CATEGORIES, { signal });
  const model = scripted(() => call("classifica", { categoria: "Fatture", nome: "Carta Pennino" }));
  await planWithModel(plan, surroundings(model), NO_MEMORY);
  expect(plan.items.slice(0, 2).map(({ choice }) => choice.category)).toEqual([category, "Fatture"]);
});

test.each([
  [10, ["Banca"], 0],
  [9, [], 1],
  [20, ["Altro"], 1],
  [20, ["Banca", "Fisco"], 1],
])("after %i clear titles and the misses %j, «Altro» has %i doubts", (asked, misses, count) => {
  const answer = { nome: "Lettera Pennino", categoria: "Altro" };
  expect(doubtsOn(answer, { file: "a.txt", text: "Pennino" }, CATEGORIES, trustAfter(asked, misses))).toHaveLength(
    count,
  );
});
