import { z } from "zod";
import { fillForm } from "../agent/form.ts";
import type { Runtime } from "../agent/task.ts";
import { UserError } from "../errors.ts";
import { ENDINGS } from "../log/story.ts";
import { type Category, menuOf, QUARANTINE, UNSURE } from "./categories.ts";
import { doubtsOn, inventedIn, settledByName, type Trust } from "./checks.ts";
import { stemFor } from "./names.ts";
import { type Answer, formFor, requestFor } from "./question.ts";
import { opinionOn } from "./rules.ts";

/** What came of asking about one file, after the checks. With any doubt, the category is the quarantine. */
export const Classification = z.object({
  categoria: z.string(),
  nome: z.string(),
  dubbi: z.array(z.string()),
  /** The title decided the category. */
  dal_titolo: z.boolean().optional(),
  illeggibile: z.boolean().optional(),
});
export type Classification = z.infer<typeof Classification>;

export const doubted = (dubbi: string[]): Classification => ({ categoria: QUARANTINE, nome: "", dubbi });

/** The model adds to the rules: it names a file whose title is clear, and cannot move it elsewhere. */
function judged(
  answer: Answer | undefined,
  file: string,
  text: string,
  categories: Category[],
  trust: Trust,
): Classification {
  const dubbi = answer
    ? doubtsOn(answer, { file, text }, categories, trust)
    : ["Il modello non ha dato una risposta valida."];
  const titled = opinionOn(file, text, categories);
  const category =
    titled ?? (dubbi.length === 0 ? categories.find(({ name }) => name === answer?.categoria) : undefined);
  if (!category) return doubted(dubbi);
  // A name with a word that is not in the text is dropped, and the file keeps its own.
  const isTrue = answer && dubbi.length === 0 && inventedIn(answer.nome, text, category.cues).length === 0;
  return { categoria: category.name, nome: isTrue ? answer.nome : "", dubbi: [], dal_titolo: Boolean(titled) };
}

/** One question. */
export async function classify(
  file: string,
  text: string,
  categories: Category[],
  runtime: Runtime,
  trust: Trust = "unknown",
): Promise<{ classification: Classification; first: Answer | undefined }> {
  runtime.emit({ tipo: "documento", file, tentativo: 1 });
  const { filled, ending } = await fillForm(formFor(categories), requestFor(file, text, categories), runtime);
  // A slow server is no fault of the file's, which must not end up in quarantine for it.
  if (ending === "tempo_scaduto") throw new UserError(`Mi fermo: ${ENDINGS[ending]}. Riprova.`);
  const first = filled && {
    categoria: menuOf(categories).get(filled.categoria) ?? UNSURE,
    nome: stemFor(filled.nome, file),
  };
  return { classification: judged(first && settledByName(first, categories), file, text, categories, trust), first };
}
