// The probabilities that lesson 4 quotes: what a model may write while it copies a tool's date into a note.
import { fetchJson } from "../lib/model/http.ts";

const REQUEST = `Il contratto di pulizie scade il 31 gennaio 2027, con 60 giorni di preavviso.
giorni_prima ha risposto: 2026-12-02
Scrivi la nota per l'ufficio.`;
const BEGUN = "Il contratto scade il 31 gennaio 2027, e la disdetta deve arrivare entro il ";
/** The right date, cut where the model has a choice to make. */
const STEPS = ["", "2", "2 dicembre 202"];

interface Completion {
  completion_probabilities: { top_logprobs: { token: string; logprob: number }[] }[];
}

/** For each step, the eight likeliest next tokens on a llama-server, before any temperature is applied. */
export async function nextTokens(server: string): Promise<Record<string, string>> {
  const post = (path: string, body: object): Promise<unknown> =>
    fetchJson(new URL(path, server).href, new AbortController().signal, body);
  const { prompt } = (await post("/apply-template", { messages: [{ role: "user", content: REQUEST }] })) as {
    prompt: string;
  };
  const rows: Record<string, string> = {};
  for (const step of STEPS) {
    const reply = (await post("/completion", {
      prompt: prompt + BEGUN + step,
      n_predict: 1,
      n_probs: 8,
    })) as Completion;
    rows[`entro il ${step}`] = (reply.completion_probabilities[0]?.top_logprobs ?? [])
      .map(({ token, logprob }) => `«${token}» ${(100 * Math.exp(logprob)).toFixed(1)}%`)
      .join(", ");
  }
  return rows;
}
