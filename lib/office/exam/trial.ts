import { rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { type Runtime, throwIfFatal } from "../../agent/task.ts";
import { eventsOf, type Logged } from "../../log/read.ts";
import { type Diagnosis, whyUnwritten } from "../../measure/diagnosis.ts";
import type { Mark } from "../../measure/trials.ts";
import { load, type Store, save, writeWhole } from "../../store.ts";
import { newConversation, respond } from "../assistant.ts";
import { type Change, difference } from "../changes.ts";
import { officeFolder, openOffice } from "../database.ts";
import type { Period } from "../dates/recurrence.ts";
import { THRESHOLD } from "../deviations.ts";
import { type Office, rowOf } from "../rows.ts";
import { restore, sampleOffice } from "../sample.ts";
import type { OfficeSetup } from "../tools/define.ts";
import { EXAM_DAY, EXAM_FILES, REQUESTS, type Request, type Wanted } from "./requests.ts";

const Row = z.record(z.string(), z.unknown());
const Result = z.object({ righe: z.array(Row), mostrato: z.string(), domanda: z.boolean() });
type Result = z.infer<typeof Result>;

function resultStore(folder: string): Store<{ esiti: Record<string, Result> }> {
  const schema = z.object({ esiti: z.record(z.string(), Result) });
  return { path: join(folder, "esiti.json"), format: 1, schema, empty: { esiti: {} }, remedy: "Ripeti la misura." };
}

/** A new row whole, or the fields of an old one that changed, with names in place of ids. */
function changedRow({ table, before, after }: Change, office: Office): Result["righe"][number] {
  const old: Record<string, unknown> = { ...before };
  const fields = Object.entries(after ?? {}).filter(
    ([key, value]) => key !== "ordine" && !isDeepStrictEqual(old[key], value),
  );
  const named = fields.map(([key, value]) => {
    if (key === "ogni" && value) return [key, `${(value as Period).n} ${(value as Period).unita}`];
    const rows = (
      { progetto: office.progetti, procedura: office.procedure } as Record<string, { id: number; nome: string }[]>
    )[key];
    return [key, rows ? (rowOf(rows, value as number)?.nome ?? null) : value];
  });
  return { tabella: table, ...(before ? { id: before.id } : { nuova: true }), ...Object.fromEntries(named) };
}

/** Puts each request to the same sample office, in a conversation of its own, and records what the database then holds. */
export async function runOfficeTrial(
  work: string,
  calls: number,
  runtime: Runtime,
  onRequest: (name: string) => void = () => {},
  requests = REQUESTS,
): Promise<void> {
  for (const [name, text] of Object.entries(EXAM_FILES)) writeWhole(join(work, name), text);
  const database = await openOffice(work);
  const shown: string[] = [];
  const setup: OfficeSetup = {
    database,
    work,
    base: work,
    calls,
    threshold: THRESHOLD,
    embedder: async () => null,
    show: (text) => shown.push(text),
  };
  const esiti: Record<string, Result> = {};
  try {
    const sample = await sampleOffice(EXAM_DAY, setup, runtime.signal);
    for (const [name, { message }] of Object.entries(requests)) {
      onRequest(name);
      await restore(setup, sample, runtime.signal);
      runtime.emit({ tipo: "documento", file: name, tentativo: 1 });
      const reply = await respond({ text: message }, EXAM_DAY, newConversation(), setup, runtime);
      throwIfFatal(reply);
      const righe = difference(sample, database.office).map((change) => changedRow(change, database.office));
      esiti[name] = {
        righe,
        mostrato: shown.splice(0).join("\n"),
        domanda: Boolean(reply.question),
      };
      save(resultStore(work), { esiti });
    }
  } finally {
    await database.close();
    // Tens of megabytes a trial, and `esiti.json` has all that the marking needs.
    rmSync(officeFolder(work), { recursive: true, force: true });
  }
}

function fits(wanted: Wanted, row: Result["righe"][number]): boolean {
  // A new item has no hour and does not recur, unless the request says so.
  const full: Wanted = wanted.nuova && wanted.tabella === "voci" ? { ora: null, ogni: null, ...wanted } : wanted;
  return Object.keys(wanted.nuova ? full : { ...full, ...row }).every((key) => {
    const value = full[key];
    return value instanceof RegExp ? value.test([row[key]].flat().join("|")) : value === row[key];
  });
}

function isRight({ rows = [], shows, asks }: Request, { righe, mostrato, domanda }: Result): boolean {
  const exact = righe.length === rows.length && rows.every((wanted) => righe.some((row) => fits(wanted, row)));
  return exact && (!shows || shows.test(mostrato)) && (!asks || domanda);
}

/** A wrong row is a silent error, since this gate says yes to everything. Writing nothing is flagged: code says so. */
export function markExam(events: Logged[], folder: string, requests = REQUESTS): Mark[] {
  const { esiti } = load(resultStore(folder));
  const starts = eventsOf(events, "documento");
  return Object.entries(requests).map(([caso, request], index): Mark => {
    const own = events.filter(
      ({ riga }) => riga >= (starts[index]?.riga ?? Infinity) && riga < (starts[index + 1]?.riga ?? Infinity),
    );
    const result = esiti[caso];
    const refused = eventsOf(own, "risultato").find(({ esito }) => esito === "errore");
    if (result && isRight(request, result))
      return { caso, voto: "giusto", prima_lettura: !refused || Boolean(request.asks) };

    const wrote = result !== undefined && result.righe.length > 0;
    const last = eventsOf(own, "chiamata").at(-1);
    const dettaglio = `«${request.message}»${wrote ? ` ha lasciato ${JSON.stringify(result.righe)}` : ""}`;
    const cause = (): Diagnosis => {
      if (!result) return whyUnwritten(events);
      if (refused && !wrote) return { diagnosi: "chiamata_respinta", riga: refused.riga, dettaglio };
      return last ? { diagnosi: "risposta_sbagliata", riga: last.riga, dettaglio } : whyUnwritten(own);
    };
    return { caso, voto: wrote ? "sbagliato" : "segnalato", prima_lettura: false, ...cause() };
  });
}
