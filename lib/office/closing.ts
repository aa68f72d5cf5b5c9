// How a message ended, in code's words. The model's own are never shown, so it cannot claim what was not done.
import { ENDINGS } from "../log/story.ts";
import type { Reply } from "./assistant.ts";

export interface Closing {
  kind: "error" | "note" | "question";
  text: string;
}

export function closingOf(reply: Reply): Closing[] {
  const { ending, detail, byModel, heard, written, served, question, errors } = reply;
  if (ending === "rifiutato") return [];
  const advice = ending === "troppi_passi" ? "Controlla se manca qualcosa, e chiedi meno cose alla volta." : "";
  const stopped = byModel && ending !== "completato";
  const idle = !stopped && !question && errors.length === 0;
  const lines: [Closing["kind"], string | false | undefined][] = [
    // With a write, the gate has shown it.
    ["note", !written && heard],
    ...errors.map((error): [Closing["kind"], string] => ["error", `Errore: ${error}`]),
    ["error", stopped && `Mi fermo: ${ENDINGS[ending]}. ${detail ?? advice}`.trim()],
    [
      "note",
      !served &&
        !written &&
        (idle ? "Non vedo niente da fare. Per i comandi scrivi /aiuto." : "Non ho scritto niente."),
    ],
    ["question", question],
    ["note", question && !byModel && "Ripeti il comando intero, con la correzione."],
  ];
  return lines.flatMap(([kind, text]) => (text ? { kind, text } : []));
}
