// The gate of a student's own task, in the terminal.
import type { Workspace } from "../agent/run.ts";
import { label } from "../documents/types.ts";
import { sayError } from "../errors.ts";
import { approval } from "../log/write.ts";
import {
  approve,
  corrected,
  doubtsOf,
  type Field,
  named,
  type OwnTask,
  type Sheet,
  sayValue,
  typedValue,
  type Value,
} from "../tasks/index.ts";
import { oneLine } from "../text/one-line.ts";
import { askKeyOr } from "./ask.ts";
import { showSource, showText } from "./gate/screen.ts";
import { print, printWrapped } from "./terminal.ts";

/** Each field beside its source, and nothing that code has counted. */
export function showSheet(task: OwnTask, sheet: Sheet, today: string, place: string): void {
  const file = label(sheet.document);
  print([{ text: `\n${oneLine(file)}`, style: "bold" }, `  ${place}\n`]);
  const rows = task.fields.map(({ name }) => ({
    name,
    ...sheet.cells[name],
    said: sayValue(sheet.cells[name]?.valore),
  }));
  const [names, values] = [
    Math.max(...rows.map(({ name }) => name.length)),
    Math.max(...rows.map(({ said }) => said.length)),
  ];
  for (const { name, said, fonte } of rows) {
    const head = `  ${name.padEnd(names)}  ${said.padEnd(values)}  `;
    if (fonte) showSource(head, fonte, file);
    else print(head.trimEnd());
  }
  const doubts = doubtsOf(task, sheet, today);
  if (doubts.length > 0) print();
  for (const { text } of doubts) printWrapped(text, "  Dubbio: ", "yellow");
}

/** «totale 120,50», or what is wrong with it. A name may have several words, so the longest one that fits is meant. */
function correctionIn(typed: string, task: OwnTask): { field: Field; value: Value | null } | string {
  const words = typed.replace(/^([^:=]+)[:=]/, "$1 ").split(/\s+/);
  for (let n = words.length - 1; n > 0; n--) {
    const field = named(words.slice(0, n).join(" "), task.fields);
    try {
      if (field) return { field, value: typedValue(field, words.slice(n).join(" ")) };
    } catch (error) {
      return sayError(error);
    }
  }
  return "Scrivi s, t oppure n. Per correggere, il nome del campo e il valore giusto.";
}

export async function passGate(task: OwnTask, read: Sheet, workspace: Workspace, place: string): Promise<void> {
  let sheet = read;
  for (;;) {
    showSheet(task, sheet, workspace.today, place);
    print([{ text: "\n  Per correggere scrivi il nome del campo e il valore giusto.", style: "dim" }]);
    const choice = await askKeyOr(
      "I dati corrispondono al documento?",
      { s: "conferma", t: "leggi il testo", n: "salta" },
      (typed) => correctionIn(typed, task),
    );
    if (choice === "s") return approve(task, sheet, "persona", workspace);
    if (choice === "n") return workspace.emit(approval(label(sheet.document), false, "persona"));
    if (choice === "t") showText(sheet.document, [0], [], sheet.document.text.length);
    else sheet = corrected(sheet, choice.field, choice.value, workspace);
  }
}
