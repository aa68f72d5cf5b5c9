import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { grownTo } from "../../lib/course/agent-file.ts";
import { calling } from "../deadlines/support.ts";
import { folder } from "../support/command.ts";
import { fakeServer } from "../support/fake-server.ts";
import { inProcess } from "../support/in-process.ts";
import { terminal } from "../support/terminal.ts";

const solved = (lesson) => grownTo(lesson, undefined, "soluzione");
const withAgent = (text) => folder({ "esercizi/agente.mts": text });

/** Right on two samples. On the third it invents a notice, and insists. */
function slipping({ messages }) {
  const text = messages[1].content;
  const [scadenza, giorni_preavviso] = text.includes("31 gennaio")
    ? ["2027-01-31", 60]
    : text.includes("14 marzo")
      ? ["2027-03-14", 75]
      : ["2027-06-30", null];
  return calling(["scrivi_scadenze", { scadenza, giorni_preavviso }]);
}

async function marksOf(text, kind, ...flags) {
  const { url, requests } = await fakeServer({ reply: slipping, kind });
  const words = ["conta", "esempi", "--agente", "--seme", "7", "--server", url, "--json", ...flags];
  const { stdout, stderr } = await inProcess(words, { cwd: withAgent(text) });
  expect(stdout, stderr).not.toBe("");
  const [{ voti }] = JSON.parse(stdout).righe[0].prove;
  return { requests, marks: Object.fromEntries(voti.map(({ caso, ...mark }) => [caso, mark])) };
}

test("conta shows that the impossible check turns a silent error into a flagged one", async () => {
  const before = await marksOf(solved(5), "llama-server");
  expect(before.marks).toMatchObject({
    "pulizie.txt": { voto: "giusto" },
    "noleggio.txt": { voto: "giusto" },
    "gestionale.txt": { voto: "sbagliato", dettaglio: "disdetta_entro: 2026-12-29 invece di 2026-12-14" },
  });
  expect(before.requests.map(({ body }) => body.seed)).toEqual([7, 7, 7]);
  expect((await marksOf(solved(6), "ollama")).marks).toMatchObject({
    "pulizie.txt": { voto: "giusto" },
    "gestionale.txt": { voto: "segnalato", dettaglio: "Errore: «75 giorni» non è nel testo." },
  });
});

test.each([
  ["const = 1", /si ferma con un errore: .*Expected identifier/],
  ["await client.chat.completions.create({ model, messages: [], top_k: 1 });", /non va bene «top_k»/],
])("an agent that breaks is flagged with its error: %s", async (line, detail) => {
  const { marks } = await marksOf(solved(4).replace("// ── Lezione 3", `${line}\n$&`), "llama-server");
  expect(marks["pulizie.txt"]).toMatchObject({ voto: "segnalato", dettaglio: expect.stringMatching(detail) });
});

test("conta says which lab comes first, and refuses a version beside the agent", async () => {
  const cwd = withAgent(solved(3));
  expect((await inProcess(["conta", "esempi", "--agente"], { cwd })).stderr).toContain("dal lab 4 in poi");
  const both = await inProcess(["conta", "--agente", "--versione", "regole"], { cwd });
  expect([both.code, both.stderr]).toEqual([2, expect.stringContaining("Scegli --agente oppure --versione")]);
});

test("a part that fails names an earlier one that was left half done", async () => {
  const cwd = withAgent(grownTo(3, undefined, "soluzione").replace("- days", "+ days"));
  expect((await inProcess(["lab", "3"], { cwd })).stdout).toContain("finisci prima il lab 2");
});

test("with --dal-vivo a person answers the agent's own gate, and its log can be erased", async () => {
  const { url } = await fakeServer({ reply: slipping });
  const cwd = withAgent(solved(5));
  const session = terminal(["lab", "5", "--dal-vivo", "--server", url], { cwd });
  await session.waitFor("Corrisponde al testo?");
  expect(existsSync(join(cwd, "prove/mie-scadenze.jsonl"))).toBe(false);
  await session.type("s");
  expect(await session.done).toBe(0);
  expect(JSON.parse(readFileSync(join(cwd, "prove/mie-scadenze.jsonl"), "utf8")).disdetta_entro).toBe("2026-12-02");
  const log = join(cwd, "prove/registri/mio-agente.txt");
  expect(readFileSync(log, "utf8")).toContain("60 (sessanta) giorni");
  await inProcess(["registro", "--cancella"], { cwd });
  expect(existsSync(log)).toBe(false);
});
