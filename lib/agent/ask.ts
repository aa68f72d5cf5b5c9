import type { ChatReply, ChatRequest } from "../model/types.ts";
import type { Runtime } from "./task.ts";

/** One request and its reply, both logged. */
export async function ask(
  { messages: history, tools, force, maxTokens }: Pick<ChatRequest, "messages" | "tools" | "force" | "maxTokens">,
  step: number,
  msLeft: number,
  { model, settings, emit, signal, clock }: Runtime,
): Promise<ChatReply & { ms: number }> {
  signal.throwIfAborted();
  const messages = [...history];
  const names = tools.map((tool) => tool.name);
  emit({ tipo: "richiesta", passo: step, messaggi: messages, strumenti: names, forzato: force ?? null });

  const timeLimit = new AbortController();
  const timer = setTimeout(() => timeLimit.abort(new DOMException("", "TimeoutError")), msLeft);
  const started = clock();
  const reply = await model
    .chat({
      messages,
      tools,
      force,
      maxTokens,
      temperature: settings.temperatura,
      seed: settings.seme,
      signal: AbortSignal.any([signal, timeLimit.signal]),
    })
    .finally(() => clearTimeout(timer));
  const ms = Math.round(clock() - started);
  emit({ tipo: "risposta", testo: reply.content, chiamate: reply.calls, troncata: reply.cut, token: reply.tokens, ms });
  return { ...reply, ms };
}
