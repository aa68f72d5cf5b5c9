import type { ChatRequest, ChatResponse, Ollama, Message as OllamaMessage, Tool } from "ollama";
import { z } from "zod";
import { UserError } from "../errors.ts";
import { CONTEXT } from "./catalogue.ts";
import { asObject, chatOver, type Wire } from "./chat.ts";
import { fetchJson, HttpFault, httpFault, serverFetch } from "./http.ts";
import type { Caveats, LoadedModel, Offer, Server } from "./server.ts";
import type { Message } from "./types.ts";

const Details = z.object({ model_info: z.record(z.string(), z.unknown()).nullish(), template: z.string().nullish() });

export async function ollamaClient(url: string, signal: AbortSignal, replyBytes?: number): Promise<Ollama> {
  const { Ollama } = await import("ollama");
  return new Ollama({ host: url, fetch: serverFetch(signal, replyBytes) });
}

function toOllama(message: Message): OllamaMessage {
  if (message.role === "tool") return { role: "tool", content: message.content, tool_name: message.name };
  if (message.role !== "assistant") return message;
  const calls = message.calls.map((call) => ({
    function: { name: call.name, arguments: asObject(call.arguments) ?? {} },
  }));
  return { role: "assistant", content: message.content, tool_calls: calls };
}

/**
 * Ollama stops a model that repeats one token, and the reply never says that it is done. Later releases give an error
 * instead. Either way the reply was cut.
 */
const STOPPED = /did not receive done|token repeat limit/i;

const NO_TOKENS = { prompt: 0, cached: 0, reply: 0 };

/** Text and calls come in pieces; the last piece says why the reply ended and what it cost. */
async function streamed(client: Ollama, body: ChatRequest, onText: (piece: string) => void): Promise<ChatResponse> {
  const stream = await client.chat({ ...body, stream: true });
  const parts: ChatResponse[] = [];
  try {
    for await (const part of stream) {
      parts.push(part);
      if (part.message.content) onText(part.message.content);
    }
  } catch (error) {
    // Once a stream has begun under status 200, a failure arrives as a line, which the library throws as a bare Error.
    if (!(error instanceof Error) || error.name !== "Error") throw error;
    if (!STOPPED.test(error.message)) throw new HttpFault(500, error.message);
  }
  const content = parts.map(({ message }) => message.content ?? "").join("");
  const tool_calls = parts.flatMap(({ message }) => message.tool_calls ?? []);
  return { ...(parts.at(-1) as ChatResponse), message: { role: "assistant", content, tool_calls } };
}

/** The native API, because Ollama's `/v1` cannot set the context and silently drops what does not fit. */
function ollamaWire(url: string, model: string, context: number): Wire {
  return async ({ messages, tools, schema, maxTokens, temperature, seed, onText, signal }) => {
    const client = await ollamaClient(url, signal);
    // These two turn a silent loss of text into an error. The library forwards them, though its types lack them.
    const keepEverything = { truncate: false, shift: false };
    try {
      const body = {
        model,
        messages: messages.map(toOllama),
        tools: tools.map((tool) => ({ type: "function", function: tool }) as Tool),
        format: schema,
        think: false,
        // Ollama's default penalty on repetition works against copying digits, and llama-server has none.
        options: { num_ctx: context, num_predict: maxTokens, temperature, seed, repeat_penalty: 1 },
        ...keepEverything,
      };
      const reply = await (onText ? streamed(client, body, onText) : client.chat(body));
      return {
        content: reply.message.content ?? "",
        calls: (reply.message.tool_calls ?? []).map(({ function: call }) => ({
          name: call.name,
          arguments: call.arguments ?? {},
        })),
        cut: !reply.done || reply.done_reason === "length",
        tokens: { prompt: reply.prompt_eval_count ?? 0, cached: 0, reply: reply.eval_count ?? 0 },
      };
    } catch (error) {
      const said = httpFault(error)?.message ?? "";
      if (STOPPED.test(said)) return { content: "", calls: [], cut: true, tokens: NO_TOKENS };
      // With Ministral, calling a tool that does not exist is a 500. It is the model's mistake, for the loop to answer.
      const name = said.match(/tool ['"](.*)['"] not found/s)?.[1];
      if (name === undefined) throw error;
      return { content: "", calls: [{ name, arguments: {} }], cut: false, tokens: NO_TOKENS };
    }
  };
}

/** One built from source calls itself 0.0.0. */
function isAtLeast(version: string, release: string): boolean {
  return version === "0.0.0" || version.localeCompare(release, "en", { numeric: true }) >= 0;
}

function caveatsOn(version: string, template: string): Caveats {
  const garbles = isAtLeast(version, "0.14.0") && /\{\{-? *\.Function(?:\.Parameters)? *-?\}\}/.test(template);
  return {
    ...(garbles && {
      tools:
        "Ollama descrive gli strumenti a questo modello in una forma sbagliata, per un suo difetto. La versione " +
        "guidata non ne risente; per le altre, e per un confronto alla pari, usa llama-server.",
    }),
    ...(isAtLeast(version, "0.30.0") && {
      memory:
        "Ollama può tenere in memoria fino a 8 GB di vecchie richieste, e non li dichiara. Per limitarli avvialo con " +
        "LLAMA_ARG_CACHE_RAM=512, oppure chiudilo e lascia che lo avvii io.",
    }),
  };
}

/** Releases before 0.12.6 ignore `truncate`. */
function cutsSilently(version: string): boolean {
  return !isAtLeast(version, "0.12.6");
}

export function refuseOldOllama(server: Server): void {
  if (server.version && cutsSilently(server.version)) {
    throw new UserError(`Ollama ${server.version} taglia i testi lunghi senza avvisare. Aggiornalo e riprova.`);
  }
}

export async function ollamaModel(server: Server, { name }: Offer, signal: AbortSignal): Promise<LoadedModel> {
  refuseOldOllama(server);
  const { model_info, template } = Details.parse(await fetchJson(`${server.url}/api/show`, signal, { model: name }));
  const limit = Object.entries(model_info ?? {}).find(([key]) => /^[^.]+\.context_length$/.test(key))?.[1];
  const context = Math.min(CONTEXT, Number(limit) || CONTEXT);
  const client = await ollamaClient(server.url, signal);
  return {
    model: {
      name,
      server: { kind: "ollama", url: server.url },
      context,
      chat: chatOver(ollamaWire(server.url, name, context), server.url),
    },
    caveats: caveatsOn(server.version ?? "", template ?? ""),
    async unload() {
      await client.generate({ model: name, prompt: "", keep_alive: 0 });
      return true;
    },
    memory: async () => (await client.ps()).models.find((loaded) => loaded.name === name)?.size ?? null,
  };
}
