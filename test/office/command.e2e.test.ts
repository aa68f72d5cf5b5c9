import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import * as ufficio from "../../lib/cli/ufficio.ts";
import { listLogs, readLog } from "../../lib/log/read.ts";
import { officeFolder } from "../../lib/office/database.ts";
import { REQUESTS } from "../../lib/office/exam/requests.ts";
import { markExam, runOfficeTrial } from "../../lib/office/exam/trial.ts";
import { openDatabase } from "../../lib/search/database.ts";
import { office as archive, contract } from "../deadlines/support.ts";
import { capture } from "../support/capture.ts";
import { agente, folder, signal } from "../support/command.ts";
import { readyDatabase } from "../support/database.ts";
import { fakeServer } from "../support/fake-server.ts";
import { scripted, surroundings } from "../support/scripted.ts";
import { terminal } from "../support/terminal.ts";
import { actionsFor, choose, faithful, TODAY } from "./support.ts";

const run = (lavoro, message = "", { keys, ...flags } = {}) =>
  capture(() => ufficio.run([message], { lavoro, signal, oggi: TODAY, embedding: "nessuno", ...flags }), keys);
const exported = async (work) => (await run(work, "", { esporta: true })).json();
const approvals = (work) =>
  listLogs(work).flatMap((log) => readLog(log).events.filter(({ tipo }) => tipo === "approvazione"));

async function ready() {
  const work = folder();
  await readyDatabase(officeFolder(work));
  return work;
}

test("listing, exporting, searching and a preview create no database", async () => {
  const work = folder();
  expect((await run(work)).text).toContain("Non c'è ancora niente.");
  expect((await run(work, "", { elenco: "Compiti" })).text).toContain("Niente.");
  expect((await run(work, "/cerca toner")).text).toContain("Non trovo niente");
  const preview = await run(work, "/scadenza IVA | fine mese");
  expect([preview.code, preview.text]).toEqual([0, expect.stringMatching(/sabato 31 ottobre 2026.*Anteprima/)]);
  expect((await run(work, "/scadenza IVA | venerdì prossimo", { si: true })).code).toBe(1);
  expect((await run(work, "/memo x", { json: true })).json()).toMatchObject({
    scritto: false,
    proposte: [{ approvata: false }],
  });
  expect(await exported(work)).toMatchObject({ formato: 1, voci: [], contratti: [] });
  expect(existsSync(officeFolder(work))).toBe(false);
  await expect(run(work, "", { elenco: "boh" })).rejects.toThrow("Scegli tra");
  await expect(run(work, "ciao", { esporta: true })).rejects.toThrow("Una cosa alla volta");
  await expect(run(work, "ciao", { prove: 3 })).rejects.toThrow("solo con --misura");
});

test("contract deadlines are read from their archive, with their cautions", async () => {
  const { work, path, scadenze, contratto } = archive({
    "a.txt": contract(),
    "b.txt": contract({ end: "30 novembre 2026" }),
  });
  await scadenze({ si: true });
  appendFileSync(path("a.txt"), "\nPostilla.");
  const { text } = await run(work, "/scadenze");
  for (const words of [
    "entro mercoledì 2 dicembre 2026",
    "NON VERIFICATO",
    "DA RICONFERMARE",
    "1° ottobre 2026 è passato",
  ])
    expect(text).toContain(words);
  const soon = (await run(work, "/scadenze domani")).text;
  expect([soon.includes("2 dicembre"), soon.includes("è passato")]).toEqual([false, true]);
  await contratto("rimuovi", "a.txt", { si: true });
  expect((await exported(work)).contratti.map(({ file }) => file)).toEqual(["b.txt"]);
  expect(existsSync(officeFolder(work))).toBe(false);
});

test("a chat asks before each write, survives mistakes and logs who approved", async () => {
  const work = await ready();
  const { url, requests } = await fakeServer({ reply: faithful });
  const [bank, toner] = [REQUESTS["compito per venerdì"].message, REQUESTS["compito semplice"].message];
  const keys = [bank, "", "s", toner, "n", "/boh", "", "/compiti", "Salva tutto", "/esci"];
  const { text, refused } = await run(work, "", { server: url, keys });
  expect(refused).toEqual([""]);
  expect(text).toMatch(/Salvato.*Non l'ho scritto.*«\/boh» non esiste.*banca.*Non vedo niente da fare/);
  expect(approvals(work)).toMatchObject([
    { approvato: true, da: "persona", oggetto: expect.stringContaining("venerdì 16 ottobre 2026") },
    { approvato: false, da: "persona" },
  ]);
  expect(requests).toHaveLength(3);
  expect((await exported(work)).voci).toMatchObject([{ data: "2026-10-16" }]);
});

test("--si writes, and never approves a variant or overwrites an office with the sample", async () => {
  const work = await ready();
  await run(work, "", { esempio: true, si: true });
  await expect(run(work, "", { esempio: true, si: true })).rejects.toThrow("già un ufficio");
  expect((await run(work, "/varianti", { si: true, soglia: 2 })).text).toContain("Decide una persona");
  expect((await exported(work)).deviazioni).toMatchObject([{ peso: 2, approvata: false }]);
  await run(work, "/varianti", { si: true, soglia: 2, keys: ["s"] });
  expect(approvals(work).at(-1)).toMatchObject({ approvato: true, da: "persona" });
});

test("a second process is refused, and a kill loses nothing that was confirmed", async () => {
  const cwd = await ready();
  const session = terminal(["ufficio"], { cwd });
  await session.waitFor("Tu:");
  session.type("/memo Confermato");
  await session.waitFor("Scrivo?");
  const second = await agente(["ufficio", "/memo Intruso", "--si"], { cwd });
  expect([second.code, second.stderr]).toEqual([1, expect.stringMatching(/Un'altra esecuzione/)]);
  session.type("s");
  await session.waitFor("Salvato");
  await session.waitFor("Tu:");
  session.type("/memo Mai confermato");
  await session.waitFor("Scrivo?");
  process.kill(Number(/processo (\d+)/.exec(second.stderr)[1]), "SIGKILL");
  await session.done;
  expect((await exported(cwd)).voci.map(({ testo }) => testo)).toEqual(["Confermato"]);
});

test("pasted lines all arrive, and none of them answers the gate", async () => {
  const cwd = await ready();
  const session = terminal(["ufficio"], { cwd });
  await session.waitFor("Tu:");
  session.type("/memo Indirizzo:\rvia Roma 3\rs\r/compito Toner");
  for (const shown of ["Memo 1", "Compito 2"]) {
    await session.waitFor(shown);
    await session.waitFor("Scrivo?");
    session.type("s");
  }
  await session.waitFor("Tu:");
  session.type("/esci");
  await session.done;
  expect((await exported(cwd)).voci.map(({ testo }) => testo)).toEqual(["Indirizzo: via Roma 3 s", "Toner"]);
});

test("a database of the first release opens, with its rows and its search", async () => {
  const work = await ready();
  const fixture = (name) => readFileSync(join(import.meta.dirname, "fixtures/format-1", name), "utf8");
  const old = await openDatabase(officeFolder(work), fixture("schema.sql").split("-- next migration"));
  await old.sql.exec(fixture("rows.sql")).finally(old.close);
  const stored = JSON.parse(fixture("export.json"));
  const voci = stored.voci.map((item) => ({ ...item, ora: null, ogni: null }));
  expect(await exported(work)).toEqual({ ...stored, voci });
  expect((await run(work, "/cerca visure")).text).toContain("Compito 1");
});

describe("the everyday requests", () => {
  test("all leave the right rows with a faithful model, through --misura", async () => {
    const { url } = await fakeServer({ reply: faithful });
    const work = folder();
    const [{ prove }] = (await run(work, "", { misura: true, server: url, json: true })).json().righe;
    expect(prove[0].voti.length).toBeGreaterThanOrEqual(30);
    expect(prove[0].voti.filter(({ voto, prima_lettura }) => voto !== "giusto" || !prima_lettura)).toEqual([]);
    expect(existsSync(officeFolder(work))).toBe(false);
  });

  async function marks(script) {
    const [work, runtime] = [await ready(), surroundings(scripted(script))];
    await runOfficeTrial(work, 5, runtime);
    const events = runtime.events.map((event, index) => ({ ...event, riga: index + 1 }));
    return Object.fromEntries(markExam(events, work).map((mark) => [mark.caso, mark]));
  }

  test("fail for a model that only says that it saved", async () => {
    const { "niente da fare": idle, ...others } = await marks(() => "Ho salvato.");
    expect(idle.voto).toBe("giusto");
    for (const mark of Object.values(others))
      expect(mark).toMatchObject({ voto: "segnalato", diagnosi: "dichiarato_non_scritto" });
  });

  test("are silently wrong when a date is dropped or another action is taken", async () => {
    const slip = ({ quando, azione, ...fields }) => ({
      ...fields,
      azione: azione.replace("segna_fatto", "annulla_voce"),
    });
    const all = await marks((request) => choose(...actionsFor(request).map(slip)));
    const cases = ["compito semplice", "compito per venerdì", "data ambigua", "fatto, per numero", "scadenza in cifre"];
    expect(cases.map((name) => all[name].voto)).toEqual(["giusto", "sbagliato", "sbagliato", "sbagliato", "segnalato"]);
    expect(cases.slice(-2).map((name) => all[name].diagnosi)).toEqual(["risposta_sbagliata", "chiamata_respinta"]);
  });
});
