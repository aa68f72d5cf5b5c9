import { existsSync } from "node:fs";
import type { Folder } from "../../tidy/index.ts";
import { hourlySlot, undoRun } from "../../tidy/index.ts";
import { clearProgress, command, print, printJson, printWrapped, tell } from "../terminal.ts";
import type { Options } from "./options.ts";
import { onProgress } from "./tidy.ts";

export async function undoLast(folder: Folder, options: Options, again: string): Promise<number> {
  const { undone, notes, faults } = await undoRun(folder, { signal: options.signal, onProgress }).finally(
    clearProgress,
  );
  const { restored = [], missing = [], failed = [] } = undone ?? {};
  for (const fault of faults) tell(fault);
  if (options.json)
    printJson({
      cartella: folder.path,
      riordino: undone?.started ?? null,
      riportati: restored.map(({ from, to, was, changed }) => ({ da: from, a: to, era: was, cambiato: changed })),
      mancanti: missing,
      non_riusciti: failed.map(({ file, reason }) => ({ file, motivo: reason })),
      errori: faults,
    });
  else if (!undone) print("In questa cartella non c'è nessun riordino da annullare.");
  else {
    for (const note of notes) printWrapped(note, "• ");
    const when = new Date(undone.started).toLocaleString("it", { dateStyle: "long", timeStyle: "short" });
    print(`Riordino ${failed.length > 0 ? "annullato in parte" : "annullato"}: ${when}.`);
    print(`File riportati al loro posto: ${restored.length}. Costo: 0 token.`);
  }
  if (restored.length > 0 && existsSync(hourlySlot(folder).output))
    tell(`Il riordino di ogni ora li sposterà di nuovo. Per toglierlo: ${command(`${again} --togli-ogni-ora`)}`);
  return notes.length + faults.length > 0 ? 1 : 0;
}
