import { join } from "node:path";
import type { Workspace } from "../../agent/run.ts";
import {
  correct,
  movesOf,
  openingOf,
  type Plan,
  type PlannedFile,
  QUARANTINE,
  split,
  stemFor,
} from "../../tidy/index.ts";
import { askKey, askText, choose } from "../ask.ts";
import { openFile } from "../open.ts";
import { print, printWrapped } from "../terminal.ts";
import { showMoves, showPlan } from "./show.ts";

const SHOWN_CHARACTERS = 400;

async function pickItem({ items }: Plan): Promise<PlannedFile | undefined> {
  const at = (typed: string): PlannedFile | undefined => (/^\d+$/.test(typed) ? items[Number(typed) - 1] : undefined);
  const complaint = `Scrivi un numero da 1 a ${items.length}, oppure premi Invio.`;
  return at(await askText("Quale file?   numero · Invio nessuno", (typed) => !typed || !!at(typed) || complaint));
}

/** Changes one file's category and name. Enter or "non lo so" keeps what the plan says. */
async function edit(item: PlannedFile, plan: Plan, { emit, signal }: Workspace): Promise<void> {
  const { text } = await openingOf(plan.folder, item.file, signal, false);
  printWrapped(`${item.file}${text ? `: «${text.slice(0, SHOWN_CHARACTERS)}»` : ""}`, "  ");
  const names = [...plan.categories.map(({ name }) => name), QUARANTINE];
  const category = (await choose("In quale cartella?", names, String)) ?? item.choice?.category;
  if (!category) return;
  const current = item.choice?.stem ?? split(item.file).stem;
  const typed = await askText(
    `Con quale nome?   Invio tiene «${current.replaceAll("\n", " ")}»`,
    (name) => !name || stemFor(name, item.file) !== "" || "Nel nome serve almeno una lettera o una cifra.",
  );
  const stem = typed ? stemFor(typed, item.file) : item.choice?.stem;
  correct(item, { category, stem }, emit);
}

/** Shows the plan and lets a person change it. Resolves to whether they approve. */
export async function passGate(plan: Plan, workspace: Workspace): Promise<boolean> {
  showPlan(plan);
  for (;;) {
    const moves = movesOf(plan).length;
    const key = await askKey(moves > 0 ? `Sposto ${moves} file?` : "Il piano non sposta niente.", {
      ...(moves > 0 && { s: "sì" }),
      c: "correggi",
      l: "lascia un file",
      a: "apri",
      p: "piano",
      n: "no",
    });
    if (key === "s" || key === "n") return key === "s";
    if (key === "p") showPlan(plan);
    const item = key === "p" ? undefined : await pickItem(plan);
    if (!item) continue;
    const before = item.choice;
    if (key === "a") await openFile(join(plan.folder, item.file));
    if (key === "c") await edit(item, plan, workspace);
    if (key === "l" && before) correct(item, undefined, workspace.emit);
    if (item.choice === before) continue;
    showMoves(
      movesOf(plan).filter(({ file }) => file === item.file),
      plan,
    );
    if (!item.choice) printWrapped(`${item.file} resta dov'è.`, "  ");
    print();
  }
}
