import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach } from "vitest";
import { NONE } from "../../lib/office/asking/actions.ts";
import { newConversation, respond } from "../../lib/office/assistant.ts";
import { officeFolder, openOffice } from "../../lib/office/database.ts";
import { REQUESTS } from "../../lib/office/exam/requests.ts";
import { EMPTY } from "../../lib/office/rows.ts";
import { restore, sampleOffice } from "../../lib/office/sample.ts";
import { folder } from "../support/command.ts";
import { readyDatabase } from "../support/database.ts";
import { call, scripted, surroundings } from "../support/scripted.ts";

/** A Wednesday. */
export const TODAY = "2026-10-14";

const { signal } = new AbortController();

/** One real database for a whole test file, emptied before each test. */
export function sharedOffice() {
  const work = mkdtempSync(join(tmpdir(), "agente-"));
  const setup = { work, base: work, calls: 5, threshold: 3, embedder: async () => null };
  const talk = newConversation();
  beforeAll(async () => {
    await readyDatabase(officeFolder(work));
    setup.database = await openOffice(work);
  });
  beforeEach(() => {
    Object.assign(talk, newConversation());
    return restore(setup, EMPTY, signal);
  });
  afterAll(async () => {
    await setup.database.close();
    rmSync(work, { recursive: true });
  });
  return {
    work,
    setup,
    rows: () => setup.database.office,
    sample: async () => restore(setup, await sampleOffice(TODAY, setup, signal), signal),
    /** Sends one message. `script` is the model's, and `approves` the person's answer to each preview. */
    async say(message, script = [], { approves = () => true, runtime: overrides, ...own } = {}) {
      const [gated, shown] = [[], []];
      const gate = async (tool, preview) => {
        const approved = await approves(tool, preview);
        gated.push({ tool, preview, approved });
        return approved;
      };
      const runtime = surroundings(scripted(script), { gate, settings: { passi: 2, secondi: 120 }, ...overrides });
      const reply = await respond(
        typeof message === "string" ? { text: message } : message,
        TODAY,
        talk,
        { ...setup, show: (text) => shown.push(text), ...own },
        runtime,
      );
      return { ...reply, gated, shown: shown.join("\n"), events: runtime.events, requests: runtime.model.requests };
    },
  };
}

/** The form with these actions. A field that is left out is answered with «nessuno». */
export const choose = (...actions) =>
  call("scegli_azioni", {
    azioni: actions.map((action) => ({ quando: NONE, progetto: NONE, procedura: NONE, entro: NONE, ...action })),
  });

/** The actions that the exam lists for the message in a request to the model. */
export function actionsFor({ messages }) {
  const asked = Object.values(REQUESTS).find(({ message }) => messages.at(-1).content.endsWith(`: ${message}`));
  return asked?.actions ?? [{ azione: "niente" }];
}

/** Chooses those actions. It fits a fake server too. */
export const faithful = (request) => choose(...actionsFor(request));

export const BILL = "Acquedotto del Serio\nBolletta del 02/10/2026\nTotale 58,10 euro da pagare entro il 30/10/2026.";

/** Like `faithful`, and it also reads that bill. */
export const seeing = (request) =>
  request.messages.at(-1).content.includes("Serio")
    ? call("leggi_scadenza", { testo: "Pagare la bolletta", quando: "30/10/2026" })
    : faithful(request);

/** Variables that put stand-ins in place of ffmpeg and whisper.cpp. A recording is its own transcript, or `heard`. */
export function voiceStandIns({ model = true, heard = undefined } = {}) {
  const home = folder({
    ffmpeg: `#!/bin/sh\nfor w; do case $w in file:*) from=\${w#file:};; esac; done\n! grep -q ROTTO "$from" && cp "$from" "$w"\n`,
    "whisper-cli": `#!/bin/sh\nfor w; do :; done\n${heard ? `echo "${heard}"` : 'cat "$w"'}\n`,
    ...(model && { "modelli/ggml-small.bin": "lmgg" }),
  });
  for (const program of ["ffmpeg", "whisper-cli"]) chmodSync(join(home, program), 0o755);
  return { PATH: `${home}:/usr/bin:/bin`, AGENTE_CASA: home };
}
