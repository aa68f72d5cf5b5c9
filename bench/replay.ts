// Like with like: each version's ideal conversation on the samples, timed on a real llama-server.

import { NO_MEMORY } from "../lib/agent/memory.ts";
import type { Survey } from "../lib/deadlines/read/survey.ts";
import { readGuided } from "../lib/deadlines/versions/guided.ts";
import { readSplit } from "../lib/deadlines/versions/split.ts";
import { fetchJson } from "../lib/model/http.ts";
import type { ChatRequest, Message, Model, ToolCall } from "../lib/model/types.ts";
import { shipped } from "../lib/shipped.ts";
import type { Script } from "./scripted.ts";
import { faithful, modelOf, quietly } from "./scripted.ts";
import { type Case, loadSet } from "./sets.ts";

interface Exchange {
  request: ChatRequest;
  calls: ToolCall[];
}

export interface Cost {
  version: string;
  calls: number;
  /** Prompt tokens that the server had to read, since they were not in its cache. */
  read: number;
  written: number;
  seconds: number;
  /** What comes before the first request's last message. It is the same for every run, so a server reads it once. */
  prefixTokens: number;
  prefixSeconds: number;
}

type Timings = { prompt_n: number; predicted_n: number; prompt_ms: number; predicted_ms: number };

function recording(model: Model, turns: Exchange[]): Model {
  return {
    ...model,
    async chat(request) {
      const reply = await model.chat(request);
      turns.push({ request, calls: reply.calls });
      return reply;
    },
  };
}

/** The shortest way through `divisa`: list, read everything in one turn, write. */
function idealSplit(cases: Case[]): Model {
  const contratti = cases.map(({ known }) => ({
    file: known.file,
    nome: known.file.replace(".txt", ""),
    scadenza: known.scadenza,
    giorni_preavviso: known.preavviso?.n ?? null,
  }));
  const turns: [string, object][][] = [
    [["elenca_documenti", {}]],
    contratti.map(({ file }) => ["leggi_documento", { file }]),
    [["scrivi_scadenze", { contratti }]],
  ];
  const unused: Script = () => ({});
  return {
    ...modelOf(unused),
    async chat() {
      const calls = (turns.shift() ?? []).map(([name, input], i) => ({ id: `call0000${i}`, name, arguments: input }));
      return { content: "", calls, cut: false, tokens: { prompt: 0, cached: 0, reply: 0 } };
    },
  };
}

function onWire(message: Message): object {
  if (message.role === "tool") return { role: "tool", content: message.content, tool_call_id: message.callId };
  if (message.role !== "assistant" || message.calls.length === 0)
    return { role: message.role, content: message.content };
  const call = ({ id, name, arguments: input }: ToolCall): object => ({
    id,
    type: "function",
    function: { name, arguments: JSON.stringify(input) },
  });
  return { role: "assistant", content: "", tool_calls: message.calls.map(call) };
}

async function replay(version: string, turns: Exchange[], server: string): Promise<Cost> {
  const { signal } = new AbortController();
  const post = <Reply>(path: string, body: object): Promise<Reply> =>
    fetchJson(new URL(path, server).href, signal, body) as Promise<Reply>;
  const cost = { version, calls: turns.length, read: 0, written: 0, seconds: 0, prefixTokens: 0, prefixSeconds: 0 };
  await post("/completion", { prompt: "Clears the cache.", n_predict: 1 });
  for (const { request, calls } of turns) {
    const tools = request.force ? undefined : request.tools.map((tool) => ({ type: "function", function: tool }));
    const render = async (messages: Message[]): Promise<string> =>
      (await post<{ prompt: string }>("/apply-template", { messages: messages.map(onWire), tools })).prompt;
    const answer: Message = request.force
      ? { role: "assistant", content: JSON.stringify(calls[0]?.arguments), calls: [] }
      : { role: "assistant", content: "", calls };
    const prompt = await render(request.messages);
    // The reply as the model would write it: what the template puts between this prompt and the end of the turn.
    const longer = await render([...request.messages, answer, { role: "user", content: "" }]);
    const reply = /^.*?<\|im_end\|>|^.*?<\/s>/s.exec(longer.slice(prompt.length))?.[0];
    if (!reply) throw new Error("This model's template does not end a turn in a known way.");
    const { tokens } = await post<{ tokens: number[] }>("/tokenize", { content: reply });

    if (cost.prefixTokens === 0) {
      const prefix = prompt.slice(0, prompt.lastIndexOf(request.messages.at(-1)?.content ?? ""));
      const { timings } = await post<{ timings: Timings }>("/completion", { prompt: prefix, n_predict: 0 });
      [cost.prefixTokens, cost.prefixSeconds] = [timings.prompt_n, timings.prompt_ms / 1000];
    }
    const asked = { prompt, n_predict: tokens.length, ignore_eos: true, cache_prompt: true };
    const { timings } = await post<{ timings: Timings }>("/completion", asked);
    cost.read += timings.prompt_n;
    cost.written += timings.predicted_n;
    cost.seconds += (timings.prompt_ms + timings.predicted_ms) / 1000;
    // Off the clock, the cache gets the ideal reply in place of what was generated.
    await post("/completion", { prompt: prompt + reply, n_predict: 1, cache_prompt: true });
  }
  return cost;
}

export async function replayBoth(server: string): Promise<Cost[]> {
  const { cases } = await loadSet(shipped("contratti"));
  const surveys = cases.map(({ survey }) => survey as Survey);
  const [split, guided]: [Exchange[], Exchange[]] = [[], []];
  await readSplit(
    surveys.map(({ document }) => document),
    quietly(recording(idealSplit(cases), split)),
    NO_MEMORY,
  );
  for (const [i, survey] of surveys.entries()) {
    await readGuided(survey, quietly(recording(modelOf(faithful(cases[i] as Case, survey)), guided)), NO_MEMORY);
  }
  return [await replay("divisa", split, server), await replay("guidata", guided, server)];
}
