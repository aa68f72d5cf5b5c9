import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { run } from "../../lib/cli/riordina.ts";
import { eventsOf, listLogs, readLog } from "../../lib/log/read.ts";
import { server } from "../course/model-07.ts";
import { CTRL_C, capture } from "../support/capture.ts";
import { agente, signal, start } from "../support/command.ts";
import { fakeServer } from "../support/fake-server.ts";
import { age, downloads, snapshot } from "./support.ts";

const riordina = ({ path, work }, { keys, ...flags } = {}) =>
  capture(() => run(path, { lavoro: work, signal, ...flags }), keys);
const FILES = {
  "logo.gif": "uno",
  "logo (1).gif": "uno",
  "scan1.txt": "Ferrovie del Levante, Bologna Bari, 4 maggio 2026",
  "x.txt": "boh",
};
const TICKET = "Viaggi/Biglietto Bologna Bari 4 maggio 2026.txt";

test("a preview and --json move nothing; --si applies that plan without paying again; --annulla restores", async () => {
  const folder = downloads(FILES);
  const before = snapshot(folder.path);
  const { url, requests, seen } = await fakeServer(server);
  const preview = await riordina(folder, { server: url });
  expect([preview.code, preview.text]).toEqual([0, expect.stringMatching(/anteprima.* Costo: [1-9]\d+ token/)]);
  const calls = seen.length;
  expect((await riordina(folder, { server: url, json: true, keys: [] })).json().applicato).toBe(false);
  expect([snapshot(folder.path), requests.length]).toEqual([before, 2]);

  expect((await riordina(folder, { server: url, json: true, si: true })).json()).toMatchObject({
    applicato: true,
    conteggi: { archiviati: 2, duplicati: 1, da_controllare: 1, restano: 0 },
    costo: { risposte: 0 },
  });
  expect(snapshot(folder.path)).toMatchObject({ [TICKET]: FILES["scan1.txt"], "Da controllare/x.txt": "boh" });

  const logs = listLogs(folder.work);
  expect((await riordina(folder, { server: url, si: true })).text).toMatch(/niente da riordinare.*Costo: 0 token/);
  writeFileSync(join(folder.path, "di nuovo.txt"), FILES["scan1.txt"]);
  age(folder.path);
  expect(listLogs(folder.work)).toEqual(logs);
  expect((await riordina(folder, { server: url })).text).toContain(`È uguale a ${TICKET}`);
  expect(seen).toHaveLength(calls);

  rmSync(join(folder.path, "di nuovo.txt"));
  expect((await riordina({ ...folder, work: folder.home }, { annulla: true })).code).toBe(0);
  expect(snapshot(folder.path)).toEqual(before);
});

test("with no model, or one that fails, rules and duplicates work and the rest stays", async () => {
  const { url } = await fakeServer({ reply: () => ({ status: 500, error: "guasto" }) });
  for (const flags of [{}, { server: url }]) {
    const folder = downloads(FILES);
    expect((await riordina(folder, { si: true, ...flags })).code).toBe(flags.server ? 1 : 0);
    expect(readdirSync(folder.path).sort()).toEqual([".DS_Store", "Duplicati", "Immagini", "scan1.txt", "x.txt"]);
  }
});

test("a person edits the plan, and nothing moves without a yes", async () => {
  const folder = downloads(FILES);
  const before = snapshot(folder.path);
  await riordina(folder, { keys: ["", "n"] });
  await expect(riordina(folder, { keys: [CTRL_C] })).rejects.toThrow();
  expect(snapshot(folder.path)).toEqual(before);
  const { refused } = await riordina(folder, {
    keys: ["c", "9", "3", "viaggi", "/", "../Treno.txt", "l", "2", "p", "s"],
  });
  expect(refused).toEqual(["9", "/"]);
  expect(snapshot(folder.path)).toMatchObject({ "Viaggi/Treno.txt": FILES["scan1.txt"], "logo.gif": "uno" });
  const { events } = readLog(listLogs(folder.work).at(-1));
  expect(eventsOf(events, "correzione").map(({ file }) => file)).toEqual(["scan1.txt", "logo.gif"]);
  expect(eventsOf(events, "approvazione")).toMatchObject([{ da: "persona", approvato: true }]);
});

test("--annulla reports what has changed since, and overwrites nothing", async () => {
  const folder = downloads({ "a.jpg": "a", "b.jpg": "b", "c.jpg": "c" });
  await riordina(folder, { si: true });
  appendFileSync(join(folder.path, "Immagini/a.jpg"), "!");
  writeFileSync(join(folder.path, "b.jpg"), "nuovo");
  rmSync(join(folder.path, "Immagini/c.jpg"));
  const { code, text } = await riordina(folder, { annulla: true });
  expect([code, text]).toEqual([1, expect.stringMatching(/«a.jpg» è cambiato.*«b \(2\).jpg».*c.jpg» non c'è più/)]);
  expect(snapshot(folder.path)).toEqual({ ".DS_Store": "", "a.jpg": "a!", "b.jpg": "nuovo", "b (2).jpg": "b" });
});

test("the user's categories replace the default ones", async () => {
  const folder = downloads({ "pianta.dwg": "x", "logo.gif": "y" });
  const { file } = (await riordina(folder, { categorie: true, json: true })).json();
  writeFileSync(file, "\ufeffDisegni | | .dwg\r\nVarie\r\n");
  await riordina(folder, { si: true });
  expect(snapshot(folder.path)).toMatchObject({ "Disegni/pianta.dwg": "x", "logo.gif": "y" });
});

test("git holds one commit a run, of the journal alone", async () => {
  const folder = downloads(FILES);
  for (const flags of [{ git: true }, { si: true }, { si: true }, { annulla: true }]) await riordina(folder, flags);
  const git = (...words) => execFileSync("git", ["-C", folder.journal, ...words], { encoding: "utf8" });
  expect(git("log", "--format=%s")).toBe("Annullamento: 2 file\nRiordino: 2 file\n");
  expect(git("ls-files")).toMatch(/^000001-[\d-]+\.jsonl\n$/);
});

test("folders that must not be tidied are refused, also through a link", async () => {
  const folder = downloads(FILES);
  const inHome = (name) => mkdirSync(join(folder.home, name), { recursive: true }) && join(folder.home, name);
  symlinkSync(folder.home, join(folder.home, "scorciatoia"));
  inHome("progetto/.git");
  const refused = [
    [folder.home, /cartella personale/],
    [join(folder.home, "scorciatoia"), /cartella personale/],
    [inHome("Library/Preferences"), /serve al sistema/],
    [inHome("lavoro/uscita"), /file di agente-locale/],
    [inHome("Foto.photoslibrary"), /applicazione/],
    [join(folder.home, "progetto"), /progetto\./],
    [join(folder.path, "x.txt"), /è un file/],
    [join(folder.home, "manca"), /Non trovo/],
    ["", /Indica la cartella/],
  ];
  for (const [path, message] of refused) await expect(riordina({ ...folder, path })).rejects.toThrow(message);
  await expect(riordina(folder, { esempio: true })).rejects.toThrow(/esiste già/);
  await expect(riordina(folder, { annulla: true, git: true })).rejects.toThrow(/una cosa sola/);
});

test("the work folder may be the folder itself", async () => {
  const folder = downloads(FILES);
  for (const _ of [1, 2]) expect((await riordina({ ...folder, work: folder.path }, { si: true })).code).toBe(0);
  expect(listLogs(folder.path)).toHaveLength(2);
});

const MANY = Object.fromEntries(Array.from({ length: 400 }, (_, n) => [`${n}.jpg`, `foto ${n}`]));

test("two runs at once move each file once", async () => {
  const folder = downloads(MANY);
  const env = { AGENTE_CASA: process.env.AGENTE_CASA };
  const runs = await Promise.all([1, 2].map(() => agente(["riordina", folder.path, "--si", "--json"], { env })));
  expect(runs.map(({ code }) => code)).toEqual([0, 0]);
  expect(runs.flatMap(({ stdout }) => JSON.parse(stdout).spostamenti)).toHaveLength(400);
  expect(snapshot(join(folder.path, "Immagini"))).toEqual(MANY);
});

test("after a real kill, --annulla waits for the lock and restores the folder", async () => {
  const folder = downloads(MANY);
  const before = snapshot(folder.path);
  const { child, done } = start(["riordina", folder.path, "--si"], { env: { AGENTE_CASA: process.env.AGENTE_CASA } });
  while (child.exitCode === null && !existsSync(join(folder.path, "Immagini/10.jpg"))) await sleep(1);
  child.kill("SIGKILL");
  await done;
  expect(snapshot(folder.path)).not.toEqual(before);
  expect((await riordina(folder, { annulla: true })).code).toBe(0);
  expect(snapshot(folder.path)).toEqual(before);
});
