// The steps of a run that touch the folder or its journal, in the order that keeps both safe.
import { existsSync, realpathSync } from "node:fs";
import { type Memory, memoryIn } from "../agent/memory.ts";
import { UserError } from "../errors.ts";
import type { Emit } from "../log/events.ts";
import type { Choice } from "../model/home.ts";
import { type Applied, apply, recover, undo } from "./apply.ts";
import { readCategories } from "./categories.ts";
import type { Folder } from "./folder.ts";
import { commitJournal } from "./git.ts";
import { readJournals, subfoldersUsed } from "./journal.ts";
import { exclusively } from "./lock.ts";
import { type Move, type Plan, planByRules } from "./plan.ts";
import type { QueueOptions, Watch } from "./queue.ts";

/** A fault that does not stop the run: what needs no model, or has been moved, stands all the same. */
export async function faultIn(work: () => Promise<unknown>): Promise<string[]> {
  try {
    await work();
    return [];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return [error.message];
  }
}

/** Classifications are filed under the model that was asked for, so that finding them needs no server. */
export const memoryFor = (work: string, choice: Choice): Memory => memoryIn(work, `riordina ${JSON.stringify(choice)}`);

/** All that needs no model. With `mayChange`, a move that an earlier run left half done is settled first. */
export async function firstPlan(
  folder: Folder,
  { model = "" }: Choice,
  mayChange: boolean,
  options: QueueOptions,
): Promise<Plan> {
  const categories = readCategories(folder.categories);
  const journals = readJournals(folder);
  if (mayChange && journals.some(({ unsettled }) => unsettled))
    await exclusively(folder, options.signal, async () => recover(folder));
  return planByRules(folder.path, categories, {
    ...options,
    formerSubfolders: subfoldersUsed(journals),
    inUse: existsSync(model) ? [realpathSync(model)] : [],
  });
}

/** The approved moves, then the commit. */
export function carryOut(
  folder: Folder,
  moves: Move[],
  emit: Emit,
  watch: Watch,
): Promise<{ applied: Applied; faults: string[] }> {
  return exclusively(folder, watch.signal, async (signal) => {
    const applied = await apply(folder, moves, { ...watch, signal });
    if (applied.journal) emit({ tipo: "scrittura", file: [applied.journal] });
    const faults = await faultIn(() => commitJournal(folder, `Riordino: ${applied.moved.length} file`));
    return {
      applied,
      faults: [...faults, ...(signal.aborted ? ["Interrotto: gli altri file restano dove sono."] : [])],
    };
  });
}

/** Undoes the last run, if there is one. `notes` name the files that did not come back as they were. */
export function undoRun(
  folder: Folder,
  watch: Watch,
): Promise<{ undone: Awaited<ReturnType<typeof undo>>; notes: string[]; faults: string[] }> {
  return exclusively(folder, watch.signal, async (signal) => {
    const undone = await undo(folder, { ...watch, signal });
    const { restored = [], missing = [], failed = [] } = undone ?? {};
    const notes = [
      ...restored
        .filter(({ changed }) => changed)
        .map(({ to }) => `«${to}» è cambiato dopo il riordino: l'ho riportato com'è adesso.`),
      ...restored
        .filter(({ to, was }) => to !== was)
        .map(({ to, was }) => `Il nome «${was}» ora è di un altro file: ho usato «${to}».`),
      ...missing.map((file) => `«${file}» non c'è più: è stato spostato, rinominato o cancellato.`),
      ...failed.map(({ file, reason }) => `Non ho riportato «${file}»: ${reason}. Poi ripeti l'annullamento.`),
    ];
    return {
      undone,
      notes,
      faults: await faultIn(() => commitJournal(folder, `Annullamento: ${restored.length} file`)),
    };
  });
}
