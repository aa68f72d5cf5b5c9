// The server that a student's agent is given. It passes each request to the chosen model, within limits, and logs it.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { ask } from "../agent/ask.ts";
import { endingFor } from "../agent/loop.ts";
import type { Outcome, Runtime } from "../agent/task.ts";
import { answerAsOpenAi } from "../model/as-openai.ts";
import type { Message, Model } from "../model/types.ts";

export interface Relay {
  /** It holds a secret, so that no other program can use the model through it. */
  address: string;
  /** Why the model stopped answering, if it did. */
  stopped(): Outcome | undefined;
  close(): void;
}

/** The agent runs its tools by itself, so their results are seen only when it sends them back. */
function logResults(messages: Message[], { emit }: Runtime): void {
  for (const one of messages.slice(messages.findLastIndex(({ role }) => role !== "tool") + 1)) {
    if (one.role !== "tool") continue;
    const esito = one.content.startsWith("Errore") ? "errore" : "ok";
    emit({ tipo: "risultato", id: one.callId, strumento: one.name, esito, testo: one.content });
  }
}

export async function openRelay(runtime: Runtime): Promise<Relay> {
  let [step, msLeft] = [0, runtime.settings.secondi * 1000];
  let stopped: Outcome | undefined;
  const chat: Model["chat"] = async (request) => {
    logResults(request.messages, runtime);
    if (++step > runtime.settings.passi) stopped = { ending: "troppi_passi" };
    if (stopped) throw new Error("Il modello non risponde più.");
    const reply = await ask(request, step, Math.max(msLeft, 0), runtime).catch((error: unknown) => {
      stopped = endingFor(error);
      throw error;
    });
    msLeft -= reply.ms;
    for (const { id, name, arguments: argomenti } of reply.calls)
      runtime.emit({ tipo: "chiamata", id, strumento: name, argomenti, recuperata: false });
    return reply;
  };
  const secret = randomUUID();
  const answer = async (request: Request): Promise<Response> =>
    new URL(request.url).pathname === `/${secret}/v1/chat/completions`
      ? answerAsOpenAi(await request.text(), chat)
      : new Response(null, { status: 404 });
  const server = createServer(getRequestListener(answer, { overrideGlobalObjects: false })).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${secret}`,
    stopped: () => stopped,
    close: () => server.close().closeAllConnections(),
  };
}
