// What a person has approved for a task.
import { join, resolve } from "node:path";
import { z } from "zod";
import type { Workspace } from "../agent/run.ts";
import type { Day } from "../calendar/days.ts";
import { hashFile } from "../documents/hash.ts";
import { type Document, label } from "../documents/types.ts";
import { UserError } from "../errors.ts";
import { approval } from "../log/write.ts";
import { load, type Store, update, writeWhole } from "../store.ts";
import { noteOf, type Row, tableOf } from "./exports.ts";
import { compare, withCounts } from "./formulas.ts";
import { Cell, isComplete, type Sheet, suiting, valuesOf } from "./reading.ts";
import type { OwnTask } from "./task.ts";

const Approved = z.object({
  file: z.string(),
  allegato: z.string().optional(),
  percorso: z.string(),
  impronta: z.string(),
  campi: z.record(z.string(), Cell),
  approvato: z.enum(["persona", "automatico"]),
  approvato_il: z.string(),
});
export type Approved = z.infer<typeof Approved>;

const Results = z.object({ documenti: z.array(Approved) });

export function resultFile({ name }: OwnTask, work: string, extension: "json" | "md" | "csv"): string {
  return join(work, "uscita", "compiti", `${name}.${extension}`);
}

function store(task: OwnTask, work: string): Store<z.infer<typeof Results>> {
  const remedy = "Riprendilo da un backup, oppure spostalo e conferma di nuovo i documenti.";
  return { path: resultFile(task, work, "json"), format: 1, schema: Results, empty: { documenti: [] }, remedy };
}

export function approvedFor(task: OwnTask, work: string): Approved[] {
  return load(store(task, work)).documenti;
}

export function labelOf({ file, allegato }: Approved): string {
  return label({ file, ...(allegato && { attachment: allegato }) });
}

export function isOf({ impronta, allegato }: Approved, { hash, attachment }: Document): boolean {
  return impronta === hash && allegato === attachment;
}

export function isAtPlaceOf({ percorso, allegato }: Approved, { path, attachment }: Document): boolean {
  return percorso === resolve(path) && allegato === attachment;
}

export function isConfirmed(task: OwnTask, { approvato, campi }: Approved): boolean {
  return approvato === "persona" && isComplete(task, campi);
}

/** Counted afresh each time, and in the order of the first count, or else of the first field. */
export function rowsOf(task: OwnTask, approved: Approved[], today: Day): Row[] {
  const key = (task.counts[0] ?? task.fields[0])?.name ?? "";
  const rows = approved.map((one) => ({
    file: labelOf(one),
    verified: one.approvato === "persona",
    values: withCounts(task, valuesOf(suiting(task, one.campi)), today),
  }));
  // What could not be counted comes first, since it needs a person.
  return rows.sort(({ values: { [key]: a } }, { values: { [key]: b } }) =>
    a && b ? compare(a, b) : Number(Boolean(a)) - Number(Boolean(b)),
  );
}

/** Changes the stored list, if at all, and writes the note and the table again. */
export async function writeResults(
  task: OwnTask,
  { work, today, emit }: Workspace,
  change = (all: Approved[]): Approved[] => all,
): Promise<void> {
  await update(
    store(task, work),
    (data) => {
      data.documenti = change(data.documenti);
    },
    async ({ documenti }) => {
      const rows = rowsOf(task, documenti, today);
      writeWhole(resultFile(task, work, "md"), noteOf(task, rows));
      writeWhole(resultFile(task, work, "csv"), tableOf(task, rows));
    },
  );
  emit({
    tipo: "scrittura",
    file: (["json", "md", "csv"] as const).map((extension) => resultFile(task, "", extension)),
  });
}

/** A document takes the place of its own earlier reading, also if it has been moved or changed. */
export async function approve(
  task: OwnTask,
  { document, cells }: Sheet,
  by: Approved["approvato"],
  workspace: Workspace,
): Promise<void> {
  const { file, attachment, path, hash } = document;
  if ((await hashFile(path)) !== hash)
    throw new UserError(
      `«${file}» è cambiato, o è stato spostato, dopo che l'ho letto. Non ho salvato niente: rileggilo.`,
    );
  const [percorso, allegato] = [resolve(path), attachment ? { allegato: attachment } : {}];
  const entry: Approved = {
    file,
    ...allegato,
    percorso,
    impronta: hash,
    campi: cells,
    approvato: by,
    approvato_il: workspace.today,
  };
  workspace.emit(approval(label(document), true, by));
  return writeResults(task, workspace, (all) => {
    const earlier = all.find((one) => isOf(one, document));
    if (by === "automatico" && earlier && isConfirmed(task, earlier)) return all;
    return [
      ...all.filter((one) => !isOf(one, document) && !isAtPlaceOf(one, document)),
      { ...entry, campi: { ...earlier?.campi, ...cells } },
    ];
  });
}
