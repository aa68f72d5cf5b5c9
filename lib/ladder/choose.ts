// The model's one decision: which tool, if any. A small model that may also answer in words seldom calls one, so it
// fills a form that has no room for an answer. It chooses once, so it cannot repeat a search.
import { z } from "zod";
import { callDirectly } from "../agent/call.ts";
import { fillForm } from "../agent/form.ts";
import type { Outcome } from "../agent/task.ts";
import type { Tool } from "../agent/tool.ts";
import { type LadderTurn, withEarlier } from "./turn.ts";

export const NO_TOOL = "nessuno";

type Choice = { strumento: string } & Record<string, string>;

/** Questions, with the calls that would serve each. A rung's example shows the first whose tool it has. */
// biome-ignore format: a question and its calls read best side by side
const EXAMPLES: [question: string, ...calls: Choice[]][] = [
  ["Quanto costa la manutenzione della caldaia?", { strumento: "cerca_documenti", domanda: "Quanto costa la manutenzione della caldaia?" }, { strumento: "passa_a_archivista" }],
  ["Traduci «ricevuta» in francese"],
  ["Mi scrivi una macro che colora le celle vuote?", { strumento: "chiedi_al_programmatore", compito: "Scrivi una macro che colora le celle vuote." }, { strumento: "passa_a_programmatore" }],
  ["si può parcheggiare in cortile il sabato?", { strumento: "cerca_documenti", domanda: "Si può parcheggiare in cortile il sabato?" }, { strumento: "passa_a_archivista" }],
  ["Ci sono scioperi dei treni questa settimana?", { strumento: "cerca_web", parole: "scioperi dei treni questa settimana" }, { strumento: "passa_a_ricercatore" }],
  ["Quanti lati ha un esagono?"],
  ["Prima: Chi ci fornisce l'acqua? / La ditta Fonte Viva.\nE ogni quanto passa?", { strumento: "cerca_documenti", domanda: "Ogni quanto passa Fonte Viva per l'acqua?" }, { strumento: "passa_a_archivista" }],
  ["Che orari dà https://posta.example/orari?", { strumento: "apri_pagina", url: "https://posta.example/orari" }, { strumento: "passa_a_ricercatore" }],
];

function examplesFor(schema: z.ZodType<Choice>): [string, { scelta: Choice }][] {
  return EXAMPLES.flatMap(([question, ...calls]) => {
    const [scelta] = (calls.length > 0 ? calls : [{ strumento: NO_TOOL }]).flatMap(
      (call) => schema.safeParse(call).data ?? [],
    );
    return scelta ? [[question, { scelta }]] : [];
  });
}

/** `used` is missing if the model wants no tool, or if it gave no valid form: then the ending says so. */
export type Chosen = Outcome & { used?: string };

/** Has the model choose among the tools, and runs the one that it chose. */
export async function choose(turn: LadderTurn, tools: Tool[], { mayAbstain = true } = {}): Promise<Chosen> {
  if (tools.length === 0) return { ending: "completato" };
  const none = {
    name: NO_TOOL,
    description: "Saluti, traduzioni, cultura generale e testi da scrivere: basta ciò che sai.",
    input: z.object({}),
  };
  const options = mayAbstain ? [...tools, none] : tools;
  const shapes = options.map(({ name, input }) =>
    z.object({ strumento: z.literal(name), ...(input as z.ZodObject).shape }),
  );
  const scelta = z.union(shapes) as z.ZodType<Choice>;
  const menu = options.map(({ name, description }) => `- ${name}: ${description}`).join("\n");
  const { filled, ...outcome } = await fillForm(
    {
      name: "scegli_strumento",
      description: "Dice quale strumento serve.",
      instructions: `Lavori in uno studio professionale. Scegli lo strumento che serve per rispondere.\n${menu}`,
      fields: z.object({ scelta }),
      examples: examplesFor(scelta),
      maxTokens: 400,
      reminder: "Rispondi solo con la scelta, come negli esempi.",
    },
    withEarlier(turn, turn.text),
    turn.runtime,
  );
  if (!filled || filled.scelta.strumento === NO_TOOL) return outcome;
  const { strumento: name, ...input } = filled.scelta;
  const { esito, testo } = await callDirectly({ name, arguments: input }, tools, turn.runtime);
  if (esito === "errore") turn.warnings.push(testo.replace(/^Errore: /, ""));
  return { ...outcome, used: name };
}
