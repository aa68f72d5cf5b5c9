import { Interrupted } from "../errors.ts";
import { type Message, ModelError } from "../model/types.ts";
import { ask } from "./ask.ts";
import { runCall } from "./call.ts";
import { withoutGuesses } from "./guesses.ts";
import { recoverCalls } from "./recovery.ts";
import { streaming } from "./stream.ts";
import type { Outcome, Runtime, Task } from "./task.ts";
import { toSpec } from "./tool.ts";

/** Runs a task to one of its named endings. It prints nothing: all that happens goes to `emit`. */
export async function runAgent(task: Task, runtime: Runtime): Promise<Outcome> {
  const { model, finish } = streaming(task, runtime);
  const outcome = await loop(task, { ...runtime, model }).catch(endingFor);
  if (outcome.answer) finish(outcome.answer);
  runtime.emit({ tipo: "fine_ciclo", esito: outcome.ending, dettaglio: outcome.detail });
  return outcome;
}

async function loop(task: Task, runtime: Runtime): Promise<Outcome> {
  const { settings, emit } = runtime;
  const messages: Message[] = [
    { role: "system", content: task.instructions },
    ...(task.history ?? []),
    { role: "user", content: task.request },
  ];
  const tools = task.tools.map(toSpec);
  let msLeft = settings.secondi * 1000;
  let mayRemind = settings.recupero;

  for (let step = 1; step <= settings.passi; step++) {
    if (msLeft <= 0) return { ending: "tempo_scaduto" };
    const reply = await ask({ ...task, messages, tools }, step, msLeft, runtime);
    msLeft -= reply.ms;

    const recovered = reply.calls.length === 0 && !reply.cut && settings.recupero;
    const asked = recovered ? recoverCalls(reply.content, tools) : reply.calls;
    const calls = settings.recupero ? withoutGuesses(asked, task.tools, emit) : asked;
    // Some templates refuse an empty turn, and a recovered call must not appear twice.
    messages.push({ role: "assistant", content: calls.length > 0 ? "" : reply.content || "…", calls });

    for (const call of calls) {
      runtime.signal.throwIfAborted();
      const result = await runCall(call, task.tools, runtime, recovered);
      if (result.esito === "rifiutato") return { ending: "rifiutato" };
      messages.push({ role: "tool", callId: call.id, name: call.name, content: result.testo });
    }

    const answer = (calls.length === 0 && reply.content.trim()) || undefined;
    const missing = task.missing(answer);
    if (missing === null) return { ending: "completato", ...(answer && { answer, cut: reply.cut }) };
    if (calls.length > 0) continue;
    if (!mayRemind || step === settings.passi) return { ending: "non_scritto" };
    mayRemind = false;
    emit({ tipo: "sollecito", testo: missing });
    messages.push({ role: "user", content: missing });
  }
  return { ending: "troppi_passi" };
}

export function endingFor(error: unknown): Outcome {
  if (error instanceof Interrupted) return { ending: "interrotto" };
  if (error instanceof DOMException && error.name === "TimeoutError") return { ending: "tempo_scaduto" };
  if (!(error instanceof ModelError)) throw error;
  const endings = { context: "contesto_pieno", output: "non_scritto", server: "errore_server" } as const;
  return { ending: endings[error.kind], detail: error.message };
}
