import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { run } from "../../lib/cli/chiedi.ts";
import { isolate } from "../model/support.ts";
import { capture } from "../support/capture.ts";
import { agente, folder, signal } from "../support/command.ts";
import { fakeServer } from "../support/fake-server.ts";
import { keywords } from "./support.ts";

isolate();

const SLOW = { timeout: 300_000 };
const QUESTION = "Quanto paghiamo al mese a Brilla per le pulizie?";

async function office(reply = keywords) {
  const { url, requests } = await fakeServer({ reply });
  const lavoro = folder();
  const chiedi = (words, flags, keys) =>
    capture(() => run(words, { lavoro, signal, server: url, embedding: "nessuno", ...flags }), keys);
  return { chiedi, lavoro, url, requests };
}

/** Makes the command fail if it loads the database, which the last line of the test shows that it does. */
function withoutDatabase() {
  const hooks = folder({
    "hook.mjs": `export const resolve = (name, context, next) => name.includes("pglite") ? Promise.reject(new Error("database loaded")) : next(name, context);`,
    "register.mjs": `import { register } from "node:module"; register("./hook.mjs", import.meta.url);`,
  });
  return { NODE_OPTIONS: `--import ${pathToFileURL(join(hooks, "register.mjs"))}` };
}

test("a folder is indexed, asked about and forgotten, and only searching loads the database", SLOW, async () => {
  const { chiedi, lavoro, url } = await office();
  expect((await chiedi([], { argomenti: true })).text).toContain("Non c'è nessun argomento");
  expect(existsSync(join(lavoro, "indice"))).toBe(false);
  expect((await chiedi([], { indicizza: "esempi", argomento: "Miei contratti", json: true })).json()).toMatchObject({
    argomento: "miei-contratti",
    nuovi: 3,
  });
  expect((await chiedi([QUESTION], { gradino: "a", argomento: "miei contratti" })).text).toMatch(
    /680,00.*Fonte \[\d\]: pulizie\.txt, p\. 1/,
  );
  expect((await chiedi([QUESTION], { json: true })).json()).toMatchObject({
    gradino: "B",
    strade: ["documenti"],
    fonti: [{ origine: "pulizie.txt", pagina: 1 }],
    avvisi: [],
  });

  const guarded = (...words) => agente([...words, "--server", url], { cwd: lavoro, env: withoutDatabase() });
  for (const words of [
    ["chiedi", "--gradino", "0", "Ciao"],
    ["chiedi", "--gradino", "A", "Ciao"],
    ["prossime"],
    ["scadenze", "esempi", "--versione", "regole"],
  ]) {
    expect(await guarded(...words)).toMatchObject({ code: 0 });
  }
  expect((await guarded("chiedi", "--argomenti")).stderr).toContain("database loaded");

  await expect(chiedi([], { dimentica: "altro" })).rejects.toThrow("Ci sono: miei-contratti.");
  await chiedi([], { dimentica: "miei-contratti" });
  expect((await chiedi([], { argomenti: true, json: true })).json()).toEqual({ argomenti: [] });
});

test("files of one name are told apart, and a changed one is never cited as current", SLOW, async () => {
  const { chiedi } = await office();
  const fee = (euro) => `Il canone del magazzino è di euro ${euro} al mese.`;
  const root = folder({ "A/Contratti/c.txt": fee(500), "B/Contratti/c.txt": fee(550) });
  const [a, b] = ["A", "B"].map((name) => join(root, name, "Contratti"));
  await chiedi([], { indicizza: a });
  expect((await chiedi([], { indicizza: b })).stderr).toContain("anche file di altre cartelle: 1");
  writeFileSync(join(a, "c.txt"), fee(600));
  const { passaggi } = (await chiedi(["canone"], { cerca: true, json: true })).json();
  expect(passaggi.map(({ origine, cambiato }) => [origine, cambiato])).toEqual([
    [join(a, "c.txt"), true],
    [join(b, "c.txt"), undefined],
  ]);
  rmSync(b, { recursive: true });
  const { avvisi } = (await chiedi(["/contratti Il canone del magazzino?"], { gradino: "A", json: true })).json();
  expect(avvisi).toEqual([expect.stringContaining("è cambiato o non c'è più")]);
});

test("a chat remembers, changes rung, survives a bad line and prints no control code", async () => {
  const { chiedi, requests } = await office(() => ({ content: "Va\u001b[2J bene." }));
  const keys = [
    "Uno",
    "",
    "/gradino Z",
    "/gradino a",
    "/web meteo",
    "Due",
    "/nuova",
    "/aiuto",
    "/argomenti",
    "Tre",
    "/esci",
  ];
  const { code, stdout, stderr } = await chiedi([], { gradino: "0" }, keys);
  expect(requests.map(({ messages }) => messages.length)).toEqual([2, 4, 2]);
  expect(stderr).toMatch(/non esiste.*Gradino A.*Il web è spento.*\/esci.*nessun argomento/s);
  expect([code, stdout.includes("\u001b"), stdout.includes("Va [2J bene.\n")]).toEqual([0, false, true]);
});

test.each([
  [["Ciao"], { gradino: "E" }, "non esiste"],
  [["Ciao"], { revisore: true }, "gradini C e D"],
  [["Ciao"], { servi: true }, "non serve «Ciao»"],
  [[], { servi: true, misura: true }, "non vanno insieme"],
  [[], { servi: true, porta: 70000 }, "65535"],
  [[], { indicizza: "manca" }, "Non trovo «manca»"],
  [[], { json: true }, "scrivi la domanda"],
  [[""], {}, "vuota"],
])("wrong usage is named: %j %j", async (words, flags, message) => {
  await expect((await office()).chiedi(words, flags)).rejects.toThrow(message);
});

test("--misura writes the common report and the ladder's figures, and leaves no index", SLOW, async () => {
  const { chiedi, lavoro } = await office();
  const { righe, rapporto } = (await chiedi([], { misura: true, gradino: "0,d", json: true })).json();
  expect(righe.map(({ versione, mediane }) => [versione, mediane.token_letti > 0])).toEqual([
    ["0", true],
    ["D", true],
  ]);
  const saved = JSON.parse(readFileSync(join(dirname(rapporto), "gradini.json"), "utf8"));
  expect(saved).toMatchObject({
    formato: 1,
    cifre: { 0: { fondata: { si: 0, su: 6 } }, D: { passaggio: { si: 8, su: 8 } } },
  });
  expect(readFileSync(rapporto, "utf8")).toContain("<td>Passaggio allo specialista giusto</td><td>–</td><td>8/8</td>");
  expect(existsSync(join(lavoro, "indice"))).toBe(false);
  expect((await chiedi([], { misura: true, revisore: true })).text).toContain(
    "Funzioni inventate scoperte 1/8 Codice buono respinto 1/8",
  );
});
