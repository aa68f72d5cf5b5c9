// From a folder to a list of moves. Nothing here changes the folder.
import { join } from "node:path";
import type { Memory } from "../agent/memory.ts";
import type { Runtime } from "../agent/task.ts";
import type { Emit } from "../log/events.ts";
import { type Category, DUPLICATES, QUARANTINE } from "./categories.ts";
import { trustAfter } from "./checks.ts";
import { Classification, classify, doubted } from "./classify.ts";
import { findCopies } from "./duplicates.ts";
import { cleanStem, namer, split } from "./names.ts";
import { type Left, look, type Queued, type QueueOptions, readQueue, stampOf, type Watch } from "./queue.ts";
import { byExtension, keepsName, opinionOn } from "./rules.ts";
import { entriesOf, filesUnder, subfoldersIn } from "./subfolders.ts";
import { openingOf } from "./text.ts";

export interface Choice {
  category: string;
  /** The new name, without the extension. With none, the file keeps its own. */
  stem?: string | undefined;
  by: "impronta" | "regole" | "modello" | "persona";
  reason: string;
  /** For a copy, the file that it repeats. */
  original?: string;
}

/** A file with no choice stays where it is. */
export interface PlannedFile extends Queued {
  choice?: Choice | undefined;
  /** What its title says, for a file that is waiting for a model to give it a name. */
  opinion?: Choice | undefined;
}

export interface Plan {
  folder: string;
  categories: Category[];
  items: PlannedFile[];
  left: Left[];
}

export interface Move extends Queued {
  choice: Choice;
  /** The subfolder and the name, within the folder. */
  to: string;
}

export const undecided = ({ items }: Plan): PlannedFile[] => items.filter(({ choice }) => !choice);

/** Settles all that needs no model. `formerShelves` are the subfolders that earlier runs used. */
export async function planByRules(
  folder: string,
  categories: Category[],
  options: QueueOptions & { formerSubfolders?: string[] },
): Promise<Plan> {
  const { signal, onProgress, formerSubfolders = [] } = options;
  const { queue, left } = await readQueue(folder, options);
  // A file in Duplicati may be thrown away at any time, so it is nobody's original.
  const aside = subfoldersIn(folder)(DUPLICATES);
  const subfolders = [
    ...categories.map(({ name }) => name),
    QUARANTINE,
    ...formerSubfolders.filter((one) => one !== aside),
  ];
  const copies = await findCopies(folder, queue, queue.length > 0 ? filesUnder(folder, subfolders) : [], signal);

  async function settle({ file }: Queued): Promise<Pick<PlannedFile, "choice" | "opinion">> {
    const original = copies.get(file);
    if (original)
      return { choice: { category: DUPLICATES, by: "impronta", reason: `È uguale a ${original}.`, original } };
    const kind = byExtension(file, categories);
    if (kind) return { choice: { category: kind.name, by: "regole", reason: "Lo dice l'estensione." } };
    const titled = opinionOn(file, (await openingOf(folder, file, signal, false)).text, categories);
    const choice: Choice | undefined = titled && { category: titled.name, by: "regole", reason: "Lo dice il titolo." };
    return keepsName(file, categories) ? { choice } : { opinion: choice };
  }

  const items: PlannedFile[] = [];
  for (const [index, queued] of queue.entries()) {
    onProgress?.(index, queue.length, queued.file);
    items.push({ ...queued, ...(await settle(queued)) });
  }
  return { folder, categories, items, left };
}

/** With no model, a document that has a clear title is filed under the name that it has. */
export function planWithoutModel(plan: Plan): void {
  for (const item of undecided(plan)) item.choice = item.opinion;
}

function choiceFrom(
  { categoria, nome, dubbi, dal_titolo, illeggibile }: Classification,
  { file }: PlannedFile,
  { categories }: Plan,
): Choice {
  const stem = keepsName(file, categories) ? undefined : cleanStem(nome) || undefined;
  return {
    category: categoria,
    stem,
    by: illeggibile || (dal_titolo && !stem) ? "regole" : "modello",
    reason: dubbi.join(" ") || `Lo dice il ${dal_titolo ? "titolo" : "modello"}.`,
  };
}

const keyOf = ({ file, hash }: PlannedFile, { categories }: Plan): string[] => [file, hash, JSON.stringify(categories)];

/** Reuses earlier classifications, so that the plan applied is the one that was previewed, and is paid for once. */
export function planFromMemory(plan: Plan, memory: Memory): PlannedFile[] {
  const allowed = [QUARANTINE, ...plan.categories.map(({ name }) => name)];
  return undecided(plan).filter((item) => {
    const { data } = Classification.safeParse(memory.recall(keyOf(item, plan)));
    if (data && allowed.includes(data.categoria)) item.choice = choiceFrom(data, item, plan);
    return item.choice;
  });
}

function logChoice({ file, choice }: PlannedFile, emit: Emit, first?: object): void {
  const dubbi = choice?.category === QUARANTINE ? [choice.reason] : [];
  const dati = { categoria: choice?.category ?? null, nome: choice?.stem ?? null, deciso_da: choice?.by ?? null };
  emit({ tipo: "lettura", file, esito: choice?.category ?? "resta dov'è", dati, dubbi, prima: first });
}

/** A person's decision about one file. With no destination, it stays where it is. */
export function correct(item: PlannedFile, to: Pick<Choice, "category" | "stem"> | undefined, emit: Emit): void {
  const [prima, dopo] = [item.choice, to].map((one) =>
    one ? { categoria: one.category, nome: one.stem ?? null } : null,
  );
  item.choice = to && { ...to, by: "persona", reason: "Lo hai scelto tu." };
  emit({ tipo: "correzione", file: item.file, campo: "la destinazione", prima, dopo });
}

export function logSettled({ items }: Plan, emit: Emit): void {
  for (const item of items) if (item.choice) logChoice(item, emit);
}

/** Asks about each file that is still open. If the server fails it throws, and the choices made so far stand. */
export async function planWithModel(
  plan: Plan,
  runtime: Runtime,
  memory: Memory,
  onProgress?: Watch["onProgress"],
): Promise<void> {
  // Those with a clear title go first, because they tell how far the model can be trusted with the others.
  const open = undecided(plan).toSorted((a, b) => Number(!a.opinion) - Number(!b.opinion));
  const exam = { asked: 0, misses: [] as string[] };
  for (const [index, item] of open.entries()) {
    onProgress?.(index, open.length, item.file);
    const { text, problem } = await openingOf(plan.folder, item.file, runtime.signal, true);
    const asked = problem
      ? undefined
      : await classify(item.file, text, plan.categories, runtime, trustAfter(exam.asked, exam.misses));
    if (item.opinion && asked?.first) {
      exam.asked += 1;
      if (asked.first.categoria !== item.opinion.category) exam.misses.push(asked.first.categoria);
    }
    const classification = asked?.classification ?? { ...doubted([problem ?? ""]), illeggibile: true };
    // It is remembered under the file's hash, which no longer holds if the file changed while it waited.
    if (stampOf(look(join(plan.folder, item.file))) === item.stamp) memory.keep(keyOf(item, plan), classification);
    item.choice = choiceFrom(classification, item, plan);
    logChoice(item, runtime.emit, asked?.first);
  }
}

/** Where each file will go, with a name that nothing there has. */
export function movesOf({ folder, items }: Plan): Move[] {
  const shelfFor = subfoldersIn(folder);
  const namers = new Map<string, (wanted: string) => string>();
  return items.flatMap(({ choice, opinion: _, ...queued }) => {
    if (!choice) return [];
    const subfolder = shelfFor(choice.category);
    const free = namers.get(subfolder) ?? namer(entriesOf(join(folder, subfolder)).map(({ name }) => name));
    namers.set(subfolder, free);
    const wanted = choice.stem ? choice.stem + split(queued.file).extension : queued.file;
    return { ...queued, choice, to: `${subfolder}/${free(wanted)}` };
  });
}
