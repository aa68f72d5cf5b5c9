import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { SAMPLES as SAMPLE_NAMES } from "../../lib/deadlines/samples.ts";
import { CATALOGUE } from "../../lib/model/catalogue.ts";
import { able } from "../measure/support.ts";
import { capable } from "../model/capable.ts";
import { folder, SAMPLES } from "../support/command.ts";
import { fakeServer } from "../support/fake-server.ts";
import { inProcess } from "../support/in-process.ts";
import { call } from "../support/scripted.ts";
import { blocksOf, LESSON_PAGES, partsOf, squeezed, wordsOf } from "./pages.ts";

/** A page whose commands need another model has a file `model-NN.ts` here, which exports the server's options. */
async function serverFor(page) {
  const own = join(import.meta.dirname, `model-${/\d\d/.exec(page)}.ts`);
  const aboutDeadlines = ({ tools, schema }) => tools.includes("elenca_documenti") || schema?.properties.alla_scadenza;
  return fakeServer({
    kind: "ollama",
    models: CATALOGUE.map(({ ollama }) => ollama.tag),
    reply(request) {
      // The student's own agent has this tool alone.
      if (request.tools.join() === "scrivi_scadenze")
        return call("scrivi_scadenze", { scadenza: "2027-01-31", giorni_preavviso: 60 });
      return aboutDeadlines(request) ? able(request) : capable(request);
    },
    ...(existsSync(own) && (await import(own)).server),
  });
}

describe.each(LESSON_PAGES.filter((page) => !page.includes("glossario")))("%s", (page) => {
  test("its commands run in order, and print what it quotes", { timeout: 600_000 }, async () => {
    const { url } = await serverFor(page);
    const cwd = folder();
    for (const name of [...SAMPLE_NAMES, "risposte.json"]) cpSync(join(SAMPLES, name), join(cwd, "contratti", name));
    let printed = "";
    let commands = 0;
    for (const { lang, text, mark, value } of blocksOf(page)) {
      if (mark === "output") for (const part of partsOf(text)) expect(squeezed(printed)).toContain(part);
      if (lang !== "sh") continue;
      printed = "";
      // `apri` never ends by itself, and has tests of its own.
      for (const [, line] of text.matchAll(/^npm start -- (?!apri$)(.*)/gm)) {
        const { code, stdout, stderr } = await inProcess(wordsOf(line), { cwd, env: { AGENTE_CERCA: url } });
        expect(code, `${line}\n${stdout}${stderr}`).toBe(mark === "exit" ? Number(value) : 0);
        expect(stderr).not.toContain("Errore inatteso");
        printed += stdout + stderr;
        commands += 1;
      }
    }
    expect(commands).toBeGreaterThan(0);
  });
});
