import { ownAgent } from "../../course/index.ts";
import { type Contest, OUTSIDER, planFor } from "../../deadlines/index.ts";
import { UserError } from "../../errors.ts";
import { todayFor } from "../logged.ts";
import { command, tell } from "../terminal.ts";
import { type MeasureOptions, measure } from "./run.ts";

/** Measures the deadline agent, or the student's own, on the documents of a folder that have a known answer. */
export async function measureDeadlines(
  folder: string | undefined,
  contest: Contest,
  options: MeasureOptions,
): Promise<number> {
  const own = options.agente ? ownAgent(options.lavoro) : undefined;
  const asked = own ? { ...contest, versions: [OUTSIDER], baseline: undefined, trials: options.prove ?? 1 } : contest;
  const planned = await planFor(folder, asked, options.lavoro, todayFor(options), own);
  if (!planned) {
    throw new UserError(
      `Per misurare servono le risposte giuste, e di questi documenti non ne conosco. Confermali tu al cancello con ` +
        `«${command("scadenze")}» (senza --si), oppure usa i contratti del corso: ${command(`${contest.command} esempi`)}`,
    );
  }
  if (planned.leftOut > 0) tell(`File senza una risposta nota, o doppi, che lascio fuori: ${planned.leftOut}.`);
  return measure(planned.plan, { ...options, oggi: planned.day });
}
