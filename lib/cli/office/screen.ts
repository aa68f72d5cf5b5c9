import type { Runtime } from "../../agent/task.ts";
import type { Emit } from "../../log/events.ts";
import { approvalOf, closingOf, emphasisOf, FOR_A_PERSON, type Reply } from "../../office/index.ts";
import { confirm } from "../ask.ts";
import { canAsk, print, printWrapped } from "../terminal.ts";

const STYLES = { warning: "yellow", key: "bold" } as const;

/** Prints lines that keep their indentation when they wrap. */
export function showText(text: string, margin = ""): void {
  for (const line of text.split("\n")) {
    const indent = /^ *(?:[+~−!] )?/.exec(line)?.[0] ?? "";
    const emphasis = emphasisOf(line);
    printWrapped(line.slice(indent.length), margin + indent, emphasis && STYLES[emphasis]);
  }
}

/** What passed the gate, or did not, for `--json`. */
export interface Proposal {
  strumento: string;
  testo: string;
  approvata: boolean;
}

export function officeGate(
  { si, json }: { si?: boolean; json?: boolean },
  emit: Emit,
  seen: Proposal[] = [],
): Runtime["gate"] {
  return async (tool, preview) => {
    const personal = FOR_A_PERSON[tool];
    const automatic = Boolean(si) && !personal;
    const asks = !automatic && !json && canAsk();
    if (!json) {
      print();
      showText(preview, "  ");
      print();
    }
    const approved = automatic || (asks && (await confirm(personal ?? "Scrivo?")));
    emit(approvalOf(preview, approved, asks));
    seen.push({ strumento: tool, testo: preview, approvata: approved });
    if (approved || json) return approved;
    const again = tool === "usa_variante" ? "/varianti seguito dal nome del progetto" : "/varianti";
    if (personal) printWrapped(`${asks ? "Se cambi idea" : "Decide una persona, in un terminale"}: ${again}.`);
    else
      printWrapped(
        asks ? "Non l'ho scritto." : "Anteprima: non l'ho scritto. Ripeti in un terminale, o aggiungi --si.",
      );
    return false;
  };
}

export function showReply(reply: Reply): void {
  const styles = { error: "yellow", note: "dim", question: "bold" } as const;
  for (const { kind, text } of closingOf(reply)) printWrapped(text, "", styles[kind]);
}
