import { z } from "zod";
import { runAgent } from "../agent/loop.ts";
import { type Surroundings, throwIfFatal } from "../agent/task.ts";
import { UserError } from "../errors.ts";
import { ENDINGS } from "../log/story.ts";
import { type Category, QUARANTINE } from "./categories.ts";
import { doubtsOn } from "./checks.ts";
import { stemFor } from "./names.ts";
import { type Answer, question, type Try } from "./question.ts";
import { byTitle } from "./rules.ts";

/** What came of asking about one file, after the checks. With any doubt, the category is the quarantine. */
export const Verdict = z.object({
  categoria: z.string(),
  nome: z.string(),
  dubbi: z.array(z.string()),
  illeggibile: z.boolean().optional(),
});
export type Verdict = z.infer<typeof Verdict>;

export const doubted = (dubbi: string[]): Verdict => ({ categoria: QUARANTINE, nome: "", dubbi });

async function askOnce(
  about: { file: string; text: string; attempt: Try; trusted: boolean },
  categories: Category[],
  around: Surroundings,
): Promise<{ answer: Answer | undefined; doubts: string[] }> {
  around.emit({ tipo: "documento", file: about.file, tentativo: about.attempt });
  let answer: Answer | undefined;
  const task = question(about, categories, (given) => {
    answer = { ...given, nome: stemFor(given.nome, about.file) };
  });
  // One reply a try: what follows a bad one is the second try, not a conversation.
  const outcome = await runAgent(task, { ...around, settings: { ...around.settings, passi: 1 } });
  throwIfFatal(outcome);
  // A slow server is no fault of the file's, which must not end up in quarantine for it.
  if (outcome.ending === "tempo_scaduto") throw new UserError(`Mi fermo: ${ENDINGS[outcome.ending]}. Riprova.`);
  const doubts = answer
    ? doubtsOn(answer, about.text, categories, about.trusted)
    : ["Il modello non ha dato una risposta valida."];
  return { answer, doubts };
}

/** One question. A doubt gets one more try with more text, then the quarantine. */
export async function classify(
  file: string,
  text: string,
  categories: Category[],
  around: Surroundings,
  trusted = true,
): Promise<{ verdict: Verdict; first: Answer | undefined }> {
  const first = await askOnce({ file, text, attempt: 1, trusted }, categories, around);
  const last =
    first.doubts.length === 0 ? first : await askOnce({ file, text, attempt: 2, trusted }, categories, around);
  const { answer, doubts } = last;
  if (!answer || doubts.length > 0) return { verdict: doubted(doubts), first: first.answer };

  // Sure of one category and then of another: unless the title settles it, the second may be mere luck.
  const before = first.answer?.sicurezza === "alta" && categories.find(({ name }) => name === first.answer?.categoria);
  const verdict =
    before && before.name !== answer.categoria && !byTitle(text, categories)
      ? doubted([`Il modello ha detto prima ${before.name}, poi ${answer.categoria}.`])
      : { categoria: answer.categoria, nome: answer.nome, dubbi: [] };
  return { verdict, first: first.answer };
}
