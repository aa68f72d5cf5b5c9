// One way to ask a model for a structured answer: it fills a form, which is a tool that it is forced to call.
import type { z } from "zod";
import type { Message } from "../model/types.ts";
import { runAgent } from "./loop.ts";
import type { Memory } from "./memory.ts";
import { type Outcome, type Runtime, type Task, throwIfFatal } from "./task.ts";
import { defineTool } from "./tool.ts";

/** The answer for a value that the text lacks. A small model that may answer null answers it to everything. */
export const NOT_STATED = "non indicato";

export interface Form<Fields> {
  /** The tool's name and description. */
  name: string;
  description: string;
  instructions: string;
  /** The model writes the fields in this schema's order. */
  fields: z.ZodType<Fields>;
  /** Shown as earlier turns. They are the same for every text, so the server reads them once and caches them. */
  examples?: [text: string, filled: Fields][];
  maxTokens: number;
  /** What a model is told after a reply that is no form. Without it, the model gets one reply only. */
  reminder?: string;
}

/** The task that has a model fill the form for this text. */
export function taskFor<Fields>(form: Form<Fields>, text: string): Task & { filled(): Fields | undefined } {
  const { name, description, instructions, fields, examples = [], maxTokens, reminder = "Manca la scheda." } = form;
  let filled: Fields | undefined;
  const run = (input: Fields): string => {
    filled = input;
    return "Risposta ricevuta.";
  };
  return {
    instructions,
    history: examples.flatMap(([example, answer]): Message[] => [
      { role: "user", content: example },
      { role: "assistant", content: JSON.stringify(answer), calls: [] },
    ]),
    request: text,
    tools: [defineTool({ name, description, input: fields, run })],
    force: name,
    maxTokens,
    missing: () => (filled ? null : reminder),
    filled: () => filled,
  };
}

/** `filled` is missing if the model gave no valid answer, and the outcome says why. Ctrl-C or a dead server throws. */
export async function fillForm<Fields>(
  form: Form<Fields>,
  text: string,
  runtime: Runtime,
): Promise<Outcome & { filled: Fields | undefined }> {
  const task = taskFor(form, text);
  const settings = form.reminder ? runtime.settings : { ...runtime.settings, passi: 1 };
  const outcome = await runAgent(task, { ...runtime, settings, onText: undefined });
  throwIfFatal(outcome);
  return { ...outcome, filled: task.filled() };
}

/** Like `fillForm`, for a text from a document. The model is not asked again what it has already answered. */
export async function fillOrRecall<Fields>(
  form: Form<Fields>,
  text: string,
  about: { file: string; tentativo: number },
  runtime: Runtime,
  memory: Memory,
): ReturnType<typeof fillForm<Fields>> {
  const { instructions, history = [] } = taskFor(form, text);
  const question = [instructions, ...history.map(({ content }) => content), text];
  const remembered = form.fields.safeParse(memory.recall(question)).data;
  runtime.emit({ tipo: "documento", ...about, ricordato: Boolean(remembered) });
  if (remembered) return { ending: "completato", filled: remembered };
  const outcome = await fillForm(form, text, runtime);
  if (outcome.filled) memory.keep(question, outcome.filled);
  return outcome;
}
