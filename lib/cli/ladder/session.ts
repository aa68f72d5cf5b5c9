import type { Surroundings } from "../../agent/task.ts";
import { answer } from "../../ladder/answer.ts";
import type { Ask } from "../../ladder/serve/server.ts";
import { webWith } from "../../ladder/web/web.ts";
import { needModel } from "../connect.ts";
import { logged } from "../logged.ts";
import { tell } from "../terminal.ts";
import type { LadderOptions } from "./options.ts";
import { type Shelf, withShelf } from "./shelf.ts";

/** A search, a page or two, the coder and the answer. A model that needs more is going round in circles. */
export const STEPS = 6;

/** Opens the model and the log, and gives `work` the one way to ask a question. */
export async function session(
  versione: string,
  options: LadderOptions,
  work: (ask: Ask, around: Surroundings, documents: Shelf) => Promise<number>,
): Promise<number> {
  const web = options.web ? webWith(options.searxng) : null;
  if (web && !web.search) tell("Senza --searxng posso aprire gli indirizzi che scrivi, ma non cercare sul web.");
  const { model, close } = await needModel(options);
  const { temperatura, seme, senzaRecupero } = options;
  const settings = { passi: STEPS, recupero: !senzaRecupero, seme, ...(temperatura !== undefined && { temperatura }) };
  return logged({ comando: "chiedi", versione, model, settings }, options, (run) =>
    withShelf(options, (documents) => {
      const means = { documents, web, reviewer: Boolean(options.revisore) };
      // Between two questions the index is free, so that another terminal can add to it.
      const ask: Ask = (rung, question, around) => answer(rung, question, means, around).finally(documents.release);
      return work(ask, run.around(model), documents);
    }),
  ).finally(close);
}
