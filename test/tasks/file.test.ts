import { join } from "node:path";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { fails, withCounts } from "../../lib/tasks/formulas.ts";
import { loadTask, newTask, parseTask, sayRow, sayValue, taskNames } from "../../lib/tasks/index.ts";
import { locate } from "../../lib/tasks/locate.ts";
import { readTyped } from "../../lib/tasks/values.ts";
import { folder } from "../support/command.ts";
import { rtf } from "../support/formats.ts";
import { TASK } from "./support.ts";

const load = (content) => loadTask(join(folder({ "f.txt": content }), "f.txt"), folder());

describe("a task's file", () => {
  test("gives its fields, counts, checks, note and examples", () => {
    const task = parseTask(TASK, "f");
    expect(task.fields.map(({ name, optional }) => name + (optional ? "?" : "")).join()).toBe(
      "fornitore,data,termine,imponibile,totale,sconto?",
    );
    expect(task).toMatchObject({
      title: "Fatture",
      counts: [{ kind: "data" }, { kind: "euro" }],
      checks: [{ sign: ">=" }, { forbidden: "fine mese" }],
    });
    expect(task.examples).toMatchObject([
      { text: expect.stringContaining("Nota\n"), answer: { totale: "384,30", data: "non indicato" } },
    ]);
  });

  test.each(
    Object.entries({
      "Windows line ends and a mark": `\ufeff${TASK.replaceAll("\n", "\r\n")}`,
      "old Mac line ends": TASK.replaceAll("\n", "\r"),
      "Windows-1252": iconv.encode(TASK, "cp1252"),
      "UTF-16": iconv.encode(TASK, "utf16le", { addBOM: true }),
      "blank lines and indents": TASK.replaceAll("\n", "\n\n\t"),
      "headings in capitals, with colons": TASK.replace(
        /^(Campi|Conti|Controlli|Esempio|Risposta)$/gm,
        (one) => `## ${one.toUpperCase()}:`,
      ),
      "bullets and names in another case": TASK.replace(
        /^- (?=fornitore|data|totale)(.)/gm,
        (_, first) => `• ${first.toUpperCase()}`,
      ),
      "a long dash for the minus": TASK.replace("totale - imponibile", "totale – imponibile"),
    }),
  )("is the same with %s", async (_, content) => {
    expect(await load(content)).toEqual(parseTask(TASK, "f"));
  });

  test.each([
    ["- data (data)", "- data", /Riga 4: «- data».*nome, tipo e significato/s],
    ["- data (data)", "- data (giorno)", /Riga 4.*I tipi sono testo, data/s],
    ["- data (data)", "- totale (data)", /Riga 7.*già usato/s],
    ["- data (data)", "- constructor (data)", /Riga 4.*già usato/s],
    ["data + termine", "data + scadenza", /Riga 10.*Non conosco «scadenza». Puoi usare: fornitore/s],
    ["data + termine", "data + totale", /Riga 10.*Non so fare «data \+ euro»/s],
    ["data + termine", "totale * 30%", /Riga 10.*solo somme e sottrazioni/s],
    ["data + termine", "data +", /Riga 10.*Manca un nome/s],
    ["data + termine", "process.exit(1)", /Riga 10.*Non conosco/s],
    ["iva >= 0", "iva positiva", /Riga 13.*un solo confronto/s],
    ["iva >= 0", "iva >= oggi", /Riga 13.*Non so confrontare/s],
    ["{totale}", "{importo}", /Riga 16.*Non conosco «importo»/s],
    ["{totale}", "{totale", /Riga 16.*graffa/s],
    ["- totale: 384,30", "- totale: 384,00", /Riga 23.*non trovo «384,00»/s],
    ["Risposta\n", "", /Riga 17.*poi una riga «Risposta»/s],
    ["Campi\n", "", /Mancano i campi/],
  ])("with «%s» as «%s» names the line and the remedy", (right, wrong, message) => {
    expect(() => parseTask(TASK.replace(right, wrong), "f")).toThrow(message);
  });

  test("that is rich text, or huge, is refused", async () => {
    await expect(load(rtf(TASK))).rejects.toThrow(/Solo testo/);
    await expect(load(TASK.repeat(1000))).rejects.toThrow(/troppo grande/);
  });

  test("is sound, in each of the course's tasks and in a new one", async () => {
    const work = folder();
    newTask("Le mie offerte", work);
    expect(taskNames(work)).toEqual(["le-mie-offerte", "certificati", "fatture", "garanzie"]);
    for (const name of taskNames(work)) expect((await loadTask(name, work)).examples).not.toEqual([]);
    expect(() => newTask("le mie offerte", work)).toThrow(/c'è già/);
    expect(() => newTask("../fuori", work)).toThrow(/Come nome/);
  });
});

test.each([
  ["31/1/2027 + 1 mese", "28 febbraio 2027"],
  ["29/2/2028 + 2 anni - 1 giorno", "27 febbraio 2030"],
  ["2026-12-23 + 3 giorni lavorativi", "29 dicembre 2026"],
  ["31/1/2027 - 60 giorni", "2 dicembre 2026"],
  ["31/1/2027 - oggi", "112 giorni"],
  ["0,10 + 0,20 - 1.000", "-999,7"],
  ["x + 1 giorno", "non indicato"],
])("%s is %s", (formula, said) => {
  const task = parseTask(`Campi\n- x (data)\nConti\n- y = ${formula}`, "f");
  expect(sayValue(withCounts(task, { x: null }, "2026-10-11").y)).toBe(said);
});

test("the note fits its article to the date, and says what is missing", () => {
  const values = {
    totale: null,
    fornitore: readTyped("Pennino", "testo"),
    "pagare entro": readTyped("8/3/2027", "data"),
  };
  expect(sayRow(parseTask(TASK, "f"), { values })).toBe("Pagare (manca: totale) a Pennino entro l'8 marzo 2027.");
});

test.each([
  ["x <= 1 anno", "12 mesi", false],
  ["x < 1 anno", "12 mesi", true],
  ["x ≥ 3 mesi", "30 giorni", true],
  ["x = 1 anno", "", false],
])("the check %s, with x «%s», fails: %s", (check, typed, failed) => {
  const [only] = parseTask(`Campi\n- x (durata)\nControlli\n- ${check}`, "f").checks;
  expect(fails(only, { x: readTyped(typed, "durata") ?? null }, "")).toBe(failed);
});

test.each([
  ["euro", "1220.00", "Totale 1.220,00", "€ 1.220"],
  ["euro", "€ 1.220,50", "Totale EUR 1 220,50", "€ 1.220,50"],
  ["euro", "220,00", "Totale 1.220,00", undefined],
  ["euro", "120,00", "Storno -120,00", undefined],
  ["euro", "-120,00", "Storno € -120,00", "€ -120"],
  ["euro", "10", "Fattura del 15/10/2026", undefined],
  ["euro", "22% di 100,00", "IVA 22% di 100,00", undefined],
  ["data", "2026-10-15", "del 15 ottobre 2026", "15 ottobre 2026"],
  ["data", "14/11/2026", "del 15/10/2026, a 30 giorni", undefined],
  ["durata", "20 giorni", "entro 120 giorni", undefined],
  ["durata", "24 mesi", "garanzia biennale", "2 anni"],
  ["testo", "pennino s.r.l.", "CARTOLERIA PENNINO S.R.L. - Lodi", "PENNINO S.R.L."],
  ["testo", "Penn", "Cartoleria Pennino", undefined],
])("as %s, «%s» in «%s» is %s", (kind, words, text, said) => {
  const place = locate(words, { name: "campo", kind }, text);
  expect(place && sayValue(place.value)).toBe(said);
});

test.each(["5", "cinque", "5 (cinque) punti"])("the number «%s» is found where the text has it in words", (words) => {
  const found = locate(words, { name: "punti", kind: "numero" }, "Un verbale con la perdita di cinque punti.");
  expect([found.value.valore, readTyped("Cinque", "numero").valore]).toEqual([5, 5]);
});
