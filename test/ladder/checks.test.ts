import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cite } from "../../lib/ladder/citations.ts";
import { syntaxFault } from "../../lib/ladder/code/syntax.ts";
import { SNIPPETS } from "../../lib/ladder/exam/snippets.ts";
import { footerOf } from "../../lib/ladder/notes.ts";
import { newTopic } from "../../lib/ladder/topics.ts";
import { folder } from "../support/command.ts";
import { FEE, fenced } from "./support.ts";

const NOTICE = { origine: "07-fibra.txt", pagina: 1, testo: "Preavviso di 60 giorni, entro il 2 dicembre 2026." };
const doubts = ({ testo }, answer) => cite(testo, answer, [FEE, NOTICE]).doubts.join(" ");

test.each([
  [FEE, "Scade il 31 gennaio 2027."],
  [FEE, "Scade il 31/01/2027, cioè 2027-01-31 o 31.1.27, nel 2027."],
  [FEE, "Il 31 Gennaio si pagano 2880 euro, ossia € 2.880."],
  [NOTICE, "1. Preavviso: 60 giorni, in 07-fibra.txt"],
  [NOTICE, "Sessanta giorni: sei in tempo."],
  [NOTICE, "Sono 60 giorni. In codice: `giorni[9]`."],
])("raises no doubt: %#", (source, answer) => expect(doubts(source, answer)).toBe(""));

test.each([
  [FEE, "Scade il 31 dicembre 2026.", "scritto: 31 dicembre 2026."],
  [FEE, "Scade il 31 gennaio 2026.", "scritto: 31 gennaio 2026."],
  [NOTICE, "Entro il 12/02/2026.", "scritto: 12/02/2026."],
  [NOTICE, "Ottanta giorni.", "scritto: 80."],
  [NOTICE, "Sono 60 giorni, come dice adsl.pdf.", "scritto: adsl.pdf."],
  [FEE, "Sono 288 euro.", "scritto: 288."],
  [FEE, "Sono 60 giorni.", "scritto: 60."],
  [{ testo: "La disdetta va data due mesi prima." }, "Due mesi.", "non è nelle fonti"],
  [{ testo: "" }, "Sono 60 giorni.", "La più simile è in 07-fibra.txt"],
])("doubts: %#", (source, answer, doubt) => expect(doubts(source, answer)).toContain(doubt));

test.each([
  ["JavaScript", 'import fs from "node:fs";\nawait fs.inventata();', "const a = 1;\nif (a {"],
  ["ts", "const a: number = 1;", "const a = 1;\nconst b: = 1;"],
  ["json", '{"a": [1]}', '{"a":\n[1,,]}'],
  [
    "python",
    'def f(x: int) -> str:\n    """Doc."""\n    return f"{x:.2f}"\n\nif __name__ == "__main__":\n    print(f(1))',
    "x = 1\ndef f(x)\n    return x",
  ],
])("%s is parsed", async (language, good, bad) => {
  expect(await syntaxFault(`Ecco:\r\n\r\n${fenced(good, language)}`)).toBeNull();
  expect(await syntaxFault(`${fenced(good, language)}\n\n${fenced(bad, language)}`)).toContain("(riga 2");
});

test("code is never run, so an invented function passes", async () => {
  const trace = join(folder(), "eseguito");
  expect(await syntaxFault(fenced(`require("node:fs").writeFileSync(${JSON.stringify(trace)}, "")`))).toBeNull();
  expect(existsSync(trace)).toBe(false);
  for (const { code } of SNIPPETS) expect(await syntaxFault(code)).toBeNull();
});

test("a topic's name can be typed after a slash", () => {
  expect(newTopic(" Società 2026/ ".normalize("NFD"))).toBe("società-2026");
  for (const name of ["Web", "???"]) expect(() => newTopic(name)).toThrow("--argomento");
});

test("the quoted sentence is shown whole, so that a wrong role shows", () => {
  const testo =
    "Il preavviso per la disdetta è di 60 giorni. Brilla S.n.c. può recedere\ncon 45 giorni. Foro di Verona.";
  const { cited, doubts } = cite("può recedere con 45 giorni", "La disdetta vuole 45 giorni.", [{ ...FEE, testo }]);
  expect([cited[0].estratto, doubts]).toEqual(["Brilla S.n.c. può recedere con 45 giorni.", []]);
});

test("when the model quotes the sentence next door, the one with the answer's figure is shown", () => {
  const testo = "Il danno va denunciato entro sette giorni. L'indennizzo è pagato entro trenta giorni.";
  const { cited, doubts } = cite("L'indennizzo è pagato entro trenta giorni.", "7 giorni.", [{ ...FEE, testo }]);
  expect([cited[0].estratto, doubts]).toEqual(["Il danno va denunciato entro sette giorni.", []]);
});

test("a source's text stays text in an editor's Markdown, on one line", () => {
  const fonti = [{ numero: 1, origine: "a\nNota: b.txt", pagina: 1, estratto: "![x](y) <img>" }];
  const footer = footerOf({ gradino: "A", risposta: "", strade: ["documenti"], fonti, avvisi: [] });
  expect(footer).toBe("\n\n---\nFonte [1]: a Nota: b.txt, p. 1 · «!\\[x]\\(y) \\<img>»");
});
