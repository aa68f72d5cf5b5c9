import { rmSync } from "node:fs";
import { join } from "node:path";
import { NO_MEMORY } from "../../lib/agent/memory.ts";
import type { Runtime } from "../../lib/agent/task.ts";
import { type MeasureOptions, measure } from "../../lib/cli/measuring/run.ts";
import type { Emit, Event } from "../../lib/log/events.ts";
import { eventsOf, type Logged } from "../../lib/log/read.ts";
import { sum } from "../../lib/measure/statistics.ts";
import type { Mark } from "../../lib/measure/trials.ts";
import { DEFAULT_LIST, parseCategories, QUARANTINE } from "../../lib/tidy/categories.ts";
import { logSettled, planByRules, planWithModel, planWithoutModel } from "../../lib/tidy/plan.ts";
import { quietly } from "../scripted.ts";
import { type Case, writeCorpus } from "./corpus.ts";
import { readers } from "./readers.ts";

const CATEGORIES = parseCategories(DEFAULT_LIST);

async function planOnce(folder: string, emit: Emit, signal: AbortSignal, runtime?: Runtime): Promise<void> {
  const plan = await planByRules(folder, CATEGORIES, { signal });
  if (!runtime) planWithoutModel(plan);
  logSettled(plan, emit);
  if (runtime) await planWithModel(plan, runtime, NO_MEMORY);
}

/** Filed right, left for a person (in quarantine or in place), or filed wrong. Read from the log alone. */
function marksOf(cases: Case[], events: Logged[]): Mark[] {
  const readings = new Map(eventsOf(events, "lettura").map((event) => [event.file, event]));
  return cases.map(({ file, category }): Mark => {
    const reading = readings.get(file);
    const first = reading?.prima as { categoria: string } | undefined;
    const mark = { caso: file, prima_lettura: first ? first.categoria === category : null };
    if (reading?.esito === category) return { ...mark, voto: "giusto" };
    if (!reading || reading.esito === QUARANTINE) return { ...mark, voto: "segnalato" };
    const dettaglio = `${reading.esito} invece di ${category}`;
    return { ...mark, voto: "sbagliato", diagnosi: "risposta_sbagliata", riga: reading.riga, dettaglio };
  });
}

export type Tally = Record<
  "files" | "right" | "wrong" | "quarantined" | "left" | "asked" | "renamed" | "uncachedTokensAFileAsked",
  number
>;

function tally(cases: Case[], events: Logged[]): Tally {
  const marks = marksOf(cases, events);
  const count = (grade: string): number => marks.filter(({ voto }) => voto === grade).length;
  const asked = eventsOf(events, "documento").length;
  const quarantined = eventsOf(events, "lettura").filter(({ esito }) => esito === QUARANTINE).length;
  const tokens = sum(eventsOf(events, "risposta").map(({ token }) => token.prompt - token.cached + token.reply));
  return {
    files: cases.length,
    right: count("giusto"),
    wrong: count("sbagliato"),
    quarantined,
    left: count("segnalato") - quarantined,
    asked,
    renamed: eventsOf(events, "lettura").filter(({ dati }) => Object(dati).nome).length,
    uncachedTokensAFileAsked: Math.round(tokens / (asked || 1)),
  };
}

/** The rules alone, or with a scripted model, on a folder that holds the cases. */
export async function scriptedTally(
  folder: string,
  cases: Case[],
  reader?: keyof ReturnType<typeof readers>,
): Promise<Tally> {
  const events: Logged[] = [];
  const emit = (event: Event): void => void events.push({ ...event, ora: "", riga: events.length + 1 });
  const current = (): Case => {
    const asked = eventsOf(events, "documento").at(-1)?.file;
    return cases.find(({ file }) => file === asked) as Case;
  };
  const runtime = reader && quietly(readers(cases, CATEGORIES, current)[reader], emit);
  await planOnce(folder, emit, new AbortController().signal, runtime);
  return tally(cases, events);
}

/** One trial with a real model, beside the rules. */
export async function measureReal(cases: Case[], options: MeasureOptions): Promise<void> {
  const tallies: Record<string, Tally> = {};
  await measure(
    {
      command: "riordina",
      title: `Riordino: ${cases.length} file`,
      noun: "file",
      fingerprint: [cases, DEFAULT_LIST],
      models: [options.modello],
      versions: ["modello"],
      baseline: "regole",
      trials: 1,
      async run(_version, model, run) {
        const folder = join(run.work, "download");
        await writeCorpus(folder, cases);
        await planOnce(folder, run.emit, run.signal, model && run.runtime(model));
        rmSync(folder, { recursive: true });
      },
      mark(events) {
        tallies[eventsOf(events, "avvio")[0]?.modello ?? "rules"] = tally(cases, events);
        return marksOf(cases, events);
      },
    },
    { seme: 1, ...options },
  );
  console.table(tallies);
}
