import type { Form } from "../../agent/form.ts";
import { ACTIONS, type Chosen, schemaFor } from "./actions.ts";
import { EXAMPLES } from "./examples.ts";
import type { Offered } from "./offered.ts";

/** It does not say what day it is: a model that knew would start counting. */
export const INSTRUCTIONS = `Sei l'assistente di un ufficio. Traduci il messaggio in azioni, una per ogni cosa che chiede.
${Object.entries(ACTIONS)
  .map(([name, { meaning }]) => `- ${name}: ${meaning}`)
  .join("\n")}
Prima del messaggio trovi le date e i progetti che nomina, e le voci già in elenco che gli somigliano.`;

/** What the model is shown of one message. */
export function requestFor(
  message: string,
  { whens = [], projects = [], procedures = [], items = [] }: Partial<Omit<Offered, "items"> & { items: string[] }>,
): string {
  const groups = { "Voci già in elenco": items, Progetti: projects, Procedure: procedures, Date: whens };
  const lines = Object.entries(groups)
    .filter(([, names]) => names.length > 0)
    .map(([title, names]) => `${title}: ${names.map((name) => `«${name}»`).join(", ")}`);
  return [...(items.length > 0 ? [] : ["Voci già in elenco: nessuna"]), ...lines, `Messaggio: ${message}`].join("\n");
}

export function formFor(message: string, offered: Offered): Form<{ azioni: Chosen[] }> {
  return {
    name: "scegli_azioni",
    description: "Dice che cosa chiede il messaggio.",
    instructions: INSTRUCTIONS,
    fields: schemaFor(offered),
    examples: EXAMPLES.map(([example, shown, ...azioni]) => [requestFor(example, shown), { azioni }]),
    // Room for the whole message to come back as a memo.
    maxTokens: 200 + Math.ceil(message.length / 2),
    reminder: "Rispondi solo con le azioni, come negli esempi.",
  };
}
