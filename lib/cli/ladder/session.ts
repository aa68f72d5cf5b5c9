import type { Runtime } from "../../agent/task.ts";
import type { Ask } from "../../ladder/index.ts";
import { answer, webWith } from "../../ladder/index.ts";
import { needModel } from "../connect.ts";
import { logged } from "../logged.ts";
import { tell } from "../terminal.ts";
import type { LadderOptions } from "./options.ts";
import { type TopicIndex, withIndex } from "./topic-index.ts";

/** For each thing that a model is asked: its reply, and one more if that was malformed. */
export const STEPS = 2;

/** Opens the model and the log, and gives `work` the one way to ask a question. */
export async function session(
  versione: string,
  options: LadderOptions,
  work: (ask: Ask, runtime: Runtime, documents: TopicIndex) => Promise<number>,
): Promise<number> {
  const web = options.web ? webWith(options.searxng) : null;
  if (web && !web.search) tell("Senza --searxng posso aprire gli indirizzi che scrivi, ma non cercare sul web.");
  const { model, close } = await needModel(options);
  const { temperatura, seme, senzaRecupero } = options;
  const settings = { passi: STEPS, recupero: !senzaRecupero, seme, ...(temperatura !== undefined && { temperatura }) };
  return logged({ comando: "chiedi", versione, model, settings }, options, (run) =>
    withIndex(options, (documents) => {
      const resources = { documents, web, reviewer: Boolean(options.revisore) };
      // Between two questions the index is free, so that another terminal can add to it.
      const ask: Ask = (rung, question, runtime) =>
        answer(rung, question, resources, runtime).finally(documents.release);
      return work(ask, run.runtime(model), documents);
    }),
  ).finally(close);
}
