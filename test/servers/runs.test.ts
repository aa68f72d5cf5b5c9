import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { z } from "zod";
import { eventsOf, listLogs, readLog } from "../../lib/log/read.ts";
import { isolate, open, request } from "../model/support.ts";
import { agente, folder, SAMPLES } from "../support/command.ts";
import { GGUF, LLAMA, MODEL, OLLAMA, type RealServer, realLlama, realOllama } from "./real.ts";

isolate();

const KNOWN = JSON.parse(readFileSync(join(SAMPLES, "risposte.json"), "utf8"));
const ENDINGS = ["completato", "non_scritto", "rifiutato", "troppi_passi", "tempo_scaduto", "contesto_pieno"];

const inMonths = (value) => (value?.unita === "anni" ? { n: value.n * 12, unita: "mesi" } : value);

/** The fields that differ from the known answer with nothing to warn the reader. */
function silentlyWrong(known, read) {
  if (read.dubbi.length > 0) return [];
  const wrong = Object.keys(known).filter((key) => !isDeepStrictEqual(inMonths(read[key]), inMonths(known[key])));
  return read.esito === "incompleto" ? wrong.filter((key) => key !== "esito" && read[key] !== null) : wrong;
}

for (const [kind, program, start] of [
  ["llama-server", LLAMA, realLlama],
  ["ollama", OLLAMA, realOllama],
]) {
  describe.skipIf(!program)(`a real ${kind}`, () => {
    let server: RealServer;
    beforeAll(async () => {
      server = await start();
    });
    afterAll(() => server?.stop());

    /** Runs the command, and checks in its log that the server answered and that every loop came to an end. */
    async function scadenze(version, documents, ...flags) {
      const args = ["scadenze", documents, "--versione", version, "--json", "--oggi", KNOWN.oggi, ...flags];
      const { code, stdout, stderr, cwd } = await agente([...args, "--server", server.url, "--modello", MODEL]);
      expect([0, 1], stderr).toContain(code);
      expect(stderr).not.toContain("Errore inatteso");
      const { events } = readLog(listLogs(cwd)[0]);
      expect(eventsOf(events, "avvio")).toMatchObject([{ versione: version, server: { kind } }]);
      const [replies, endings] = [eventsOf(events, "risposta"), eventsOf(events, "fine_ciclo")];
      expect(replies.length, stderr).toBeGreaterThan(0);
      // Ollama gives no counts for a reply that it stopped.
      const counted = replies.filter(({ troncata }) => kind !== "ollama" || !troncata);
      for (const { token } of counted) expect(token.prompt).toBeGreaterThan(0);
      expect(endings.length).toBeGreaterThan(0);
      for (const { esito, dettaglio } of endings) expect(ENDINGS, dettaglio).toContain(esito);
      return JSON.parse(stdout);
    }

    test("guidata leaves no sample wrong without a doubt", async () => {
      const { contratti } = await scadenze("guidata", SAMPLES, "--passi", "2");
      for (const known of KNOWN.contratti) {
        const read = contratti.find(({ file }) => file === known.file);
        expect(silentlyWrong(known, read), known.file).toEqual([]);
      }
    });

    test.each(["divisa", "con-strumento", "senza-strumento"])("%s runs to a named ending", async (version) => {
      const documents = folder({
        "pulizie.txt": "Il contratto scade il 31 gennaio 2027, salvo disdetta 60 giorni prima.",
      });
      expect((await scadenze(version, documents, "--passi", "2")).versione).toBe(version);
    });

    test("a schema that would crash the server is enforced", async () => {
      const { model } = await open({ server: server.url });
      const parameters = z.toJSONSchema(z.object({ data: z.iso.date() }));
      const reply = await model.chat(
        request({ tools: [{ name: "data", description: "", parameters }], force: "data" }),
      );
      expect(reply.calls[0].arguments.data).toMatch(/^\d{4}-\d\d-\d\d$/);
    });

    test.runIf(kind === "ollama")("a reply that is stopped for repeating one token is a cut reply", async () => {
      const { model } = await open({ server: server.url });
      const parameters = z.toJSONSchema(z.object({ cifre: z.literal("1".repeat(150)) }));
      const asked = request({
        tools: [{ name: "cifre", description: "", parameters }],
        force: "cifre",
        maxTokens: 400,
      });
      for (const onText of [undefined, () => {}])
        expect(await model.chat({ ...asked, onText })).toMatchObject({ cut: true, calls: [], tokens: { prompt: 0 } });
    });

    test("a prompt that does not fit is an error", async () => {
      const { model } = await open({ server: server.url });
      const messages = [{ role: "user", content: "parola ".repeat(model.context) }];
      await expect(model.chat(request({ messages }))).rejects.toMatchObject({ kind: "context" });
    });
  });
}

test.skipIf(!LLAMA)(
  "prepara starts llama-server on a file, finds the model too weak, and stops the server",
  async () => {
    const { stdout } = await agente(["prepara", "--json", "--modello", GGUF], { env: { PATH: dirname(LLAMA) } });
    const checks = Object.fromEntries(JSON.parse(stdout).controlli.map((check) => [check.controllo, check]));
    expect(checks).toMatchObject({ contesto: { esito: "ok" }, schema: { esito: "ok" }, lettura: { esito: "avviso" } });
    await expect(fetch(checks.server.testo.match(/http:.*\d/)[0])).rejects.toThrow();
  },
);
