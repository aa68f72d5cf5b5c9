// A task on many documents.
import { join } from "node:path";
import { type Memory, memoryIn, NO_MEMORY } from "../agent/memory.ts";
import type { Run, Workspace } from "../agent/run.ts";
import { listFiles } from "../documents/list.ts";
import { readDocuments } from "../documents/read.ts";
import { type Document, isReadable, label } from "../documents/types.ts";
import { UserError } from "../errors.ts";
import { logFolder } from "../log/write.ts";
import type { Model } from "../model/types.ts";
import { isStored } from "../store.ts";
import { documentsFolder, samplesOf } from "./files.ts";
import { readSheet, type Sheet, suiting } from "./reading.ts";
import { approvedFor, isAtPlaceOf, isConfirmed, isOf } from "./results.ts";
import type { OwnTask } from "./task.ts";

export interface Pile {
  /** Those that no person has confirmed with today's fields. */
  documents: Document[];
  confirmed: number;
  problems: string[];
}

/** With no paths, the task's own folder. «esempi» stands for the documents that come with a task of the course. */
export async function documentsFor(
  task: OwnTask,
  paths: string[],
  { work, signal }: Omit<Workspace, "emit">,
  again = false,
): Promise<Pile> {
  const home = documentsFolder(task.name, work);
  if (paths.length === 0 && !isStored(home)) {
    const samples = samplesOf(task.name) ? ", oppure «esempi» per usare quelli del corso" : "";
    throw new UserError(
      `Mancano i documenti. Mettili in «${home}», o scrivi la loro cartella dopo il nome del compito${samples}.`,
    );
  }
  const folders = paths.length > 0 ? paths.map((path) => (path === "esempi" && samplesOf(task.name)) || path) : [home];
  const done = approvedFor(task, work).filter((one) => isConfirmed(task, one));
  const pile: Pile = { documents: [], confirmed: 0, problems: [] };
  for (const listed of listFiles(folders, [join(work, "uscita"), logFolder(work)])) {
    for (const part of await readDocuments(listed, signal)) {
      if (!isReadable(part)) pile.problems.push(`${label(part)}: ${part.problem}`);
      else if (!again && done.some((one) => isOf(one, part))) pile.confirmed += 1;
      else if (!pile.documents.some(({ hash, attachment }) => hash === part.hash && attachment === part.attachment))
        pile.documents.push(part);
    }
  }
  return pile;
}

const REPLACES =
  "Avevi già approvato un altro file con questo nome, e questo ne prenderebbe il posto. Se sono due documenti diversi, rinominalo.";

/** Each sheet as soon as it is read. What a person has already confirmed of a document is not asked of them again. */
export async function* readSheets(
  task: OwnTask,
  documents: Document[],
  model: Model,
  run: Run,
  again = false,
): AsyncGenerator<Sheet> {
  const memory: Memory = again ? NO_MEMORY : memoryIn(run.work, model.name);
  for (const document of documents) {
    const sheet = await readSheet(task, document, run.runtime(model), memory, run.today);
    const approved = approvedFor(task, run.work);
    const earlier = approved.find((one) => one.approvato === "persona" && isOf(one, document));
    const kept = earlier ? suiting(task, earlier.campi) : {};
    const noted = sheet.noted.filter(({ fields }) => !fields.some((name) => kept[name]));
    if (approved.some((one) => isAtPlaceOf(one, document) && !isOf(one, document)))
      noted.push({ text: REPLACES, fields: [] });
    yield { document, cells: { ...sheet.cells, ...kept }, noted };
  }
}
