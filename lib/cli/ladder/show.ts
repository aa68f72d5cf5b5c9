import type { Runtime } from "../../agent/task.ts";
import type { Answer } from "../../ladder/index.ts";
import { notesOn } from "../../ladder/index.ts";
import type { Emit, Event } from "../../log/events.ts";
import { plain, print, printJson, printWrapped, tell } from "../terminal.ts";

const handoffTo = (who: string): string => `passa ${/^[aeiou]/.test(who) ? "all'" : "al "}${who}`;

function moveIn(event: Event): string | false {
  if (event.tipo === "strada") return `${event.nome}: ${event.dettaglio.replace(/\s+/g, " ").slice(0, 200)}`;
  if (event.tipo === "sollecito") return "risposta malformata: la chiedo di nuovo";
  if (event.tipo === "richiesta" && event.forzato === "giudica") return "il revisore rilegge il codice";
  return (
    event.tipo === "chiamata" &&
    /^passa_a_\w+$/.test(event.strumento) &&
    handoffTo(event.strumento.slice("passa_a_".length))
  );
}

/** Shows one answer: the moves on stderr, the words as they come, and then code's notes. */
export async function showing(
  runtime: Runtime,
  json: boolean,
  work: (runtime: Runtime) => Promise<Answer>,
): Promise<Answer> {
  let midLine = false;
  const endLine = (): void => {
    if (midLine) print();
    midLine = false;
  };
  const emit: Emit = (event) => {
    runtime.emit(event);
    const move = moveIn(event);
    if (!move) return;
    endLine();
    tell([{ text: `→ ${move}`, style: "dim" }]);
  };
  const onText = (piece: string): void => {
    process.stdout.write(plain((midLine ? piece : piece.replace(/^\n\n/, "")).replaceAll("\t", "    ")));
    midLine = true;
  };
  const answer = await work({ ...runtime, emit, onText: json ? undefined : onText }).finally(endLine);
  if (json) printJson({ modello: runtime.model.name, ...answer });
  for (const [index, note] of json ? [] : notesOn(answer).entries()) {
    if (index === 0) print();
    printWrapped(note, "", note.startsWith("Attenzione") ? "yellow" : "dim");
  }
  return answer;
}
