// A task's measurement. Each field of each document is one case.
import { join } from "node:path";
import { z } from "zod";
import { NO_MEMORY } from "../agent/memory.ts";
import type { Workspace } from "../agent/run.ts";
import { listFiles } from "../documents/list.ts";
import { readDocuments } from "../documents/read.ts";
import { type Document, isReadable, label } from "../documents/types.ts";
import { UserError } from "../errors.ts";
import { eventsOf, type Logged } from "../log/read.ts";
import { whyUnwritten } from "../measure/diagnosis.ts";
import type { Plan } from "../measure/plan.ts";
import type { Mark } from "../measure/trials.ts";
import { isStored, parseJson, readText } from "../store.ts";
import { documentsFolder, samplesOf } from "./files.ts";
import { readSheet, suiting } from "./reading.ts";
import { approvedFor, isOf } from "./results.ts";
import type { OwnTask, Values } from "./task.ts";
import { readTyped, sameValue, sayValue, type Value, wordsOf } from "./values.ts";

interface Case {
  document: Document;
  known: Values;
}

const Answers = z.object({
  documenti: z.array(z.object({ file: z.string(), campi: z.record(z.string(), z.string().nullable()) })),
});

async function readableIn(file: string, path: string, signal: AbortSignal): Promise<Document[]> {
  return (await readDocuments({ file, path }, signal)).filter((part) => isReadable(part));
}

async function sampleCases(task: OwnTask, folder: string, signal: AbortSignal): Promise<Case[]> {
  const cases: Case[] = [];
  for (const { file, campi } of Answers.parse(parseJson(readText(join(folder, "risposte.json")))).documenti) {
    const fields = task.fields.filter(({ name }) => name in campi);
    const known = Object.fromEntries(
      fields.map(({ name, kind }) => [name, readTyped(campi[name] ?? "", kind) ?? null]),
    );
    for (const document of await readableIn(file, join(folder, file), signal)) cases.push({ document, known });
  }
  return cases;
}

/** No model could read a value that the person knew and the document does not give. */
async function confirmedCases(
  task: OwnTask,
  folder: string | undefined,
  { work, signal }: Omit<Workspace, "emit">,
): Promise<Case[]> {
  const confirmed = approvedFor(task, work).filter(({ approvato }) => approvato === "persona");
  const home = documentsFolder(task.name, work);
  const files = folder
    ? listFiles([folder])
    : [
        ...confirmed.map(({ file, percorso }) => ({ file, path: percorso })),
        ...(isStored(home) ? listFiles([home]) : []),
      ];
  const cases = new Map<unknown, Case>();
  for (const { file, path } of new Map(files.map((one) => [one.path, one])).values()) {
    for (const document of await readableIn(file, path, signal)) {
      const entry = confirmed.find((one) => isOf(one, document));
      const cells = Object.entries(entry ? suiting(task, entry.campi) : {}).filter(
        ([, { fonte }]) => !(fonte && "persona" in fonte && !fonte.nel_documento),
      );
      if (entry)
        cases.set(entry, { document, known: Object.fromEntries(cells.map(([name, { valore }]) => [name, valore])) });
    }
  }
  return [...cases.values()];
}

/** Where a name starts and ends is a matter of taste, so it is enough that one holds the other and is not twice as long. */
function isRight(known: Value | null, got: Value | null): boolean {
  if (known?.tipo !== "testo" || got?.tipo !== "testo") return sameValue(known, got);
  const [short = "", long = ""] = [known, got]
    .map(({ valore }) => ` ${wordsOf(valore).join(" ")} `)
    .sort((a, b) => a.length - b.length);
  return long.includes(short) && long.length <= 2 * short.length;
}

function marksOf(
  { document, known }: Case,
  reading: Extract<Logged, { tipo: "lettura" }> | undefined,
  events: Logged[],
): Mark[] {
  return Object.entries(known).map(([name, wanted]): Mark => {
    const caso = `${label(document)} · ${name}`;
    if (!reading) return { caso, voto: "segnalato", prima_lettura: null, ...whyUnwritten(events) };
    const got = (reading.dati as Values)[name] ?? null;
    const doubted = reading.in_dubbio?.includes(name);
    if (isRight(wanted, got)) return { caso, voto: doubted ? "falso_allarme" : "giusto", prima_lettura: null };
    const dettaglio = `Letto: ${sayValue(got)}. Giusto: ${sayValue(wanted)}.`;
    const diagnosi = got ? "campo_sbagliato" : "dato_mancante";
    return {
      caso,
      voto: doubted ? "segnalato" : "sbagliato",
      prima_lettura: null,
      diagnosi,
      riga: reading.riga,
      dettaglio,
    };
  });
}

/** «esempi» has its answers with it. Any other document counts once a person has confirmed it. */
export async function planFor(
  task: OwnTask,
  folder: string | undefined,
  contest: Pick<Plan, "command" | "models" | "trials">,
  workspace: Omit<Workspace, "emit">,
): Promise<Plan> {
  const samples = folder === "esempi" && samplesOf(task.name);
  const all = samples
    ? await sampleCases(task, samples, workspace.signal)
    : await confirmedCases(task, folder, workspace);
  // A document that the model is shown with its answer measures nothing.
  const flat = (text: string): string => wordsOf(text).join(" ");
  const cases = all.filter(
    ({ document, known }) =>
      Object.keys(known).length > 0 && !task.examples.some(({ text }) => flat(document.text).includes(flat(text))),
  );
  if (cases.length === 0)
    throw new UserError(
      "Per misurare servono le risposte giuste: conferma prima al cancello qualche documento che non sia tra gli esempi del compito.",
    );
  return {
    ...contest,
    title: `Compito «${task.name}»: ${cases.length === 1 ? "1 documento" : `${cases.length} documenti`}`,
    noun: "campi",
    fingerprint: [task, cases.map(({ document, known }) => [document.hash, known])],
    versions: ["compito"],
    async run(_, model, run) {
      for (const { document } of cases)
        if (model) await readSheet(task, document, run.runtime(model), NO_MEMORY, run.today);
    },
    mark: (events) => cases.flatMap((one, index) => marksOf(one, eventsOf(events, "lettura")[index], events)),
  };
}
