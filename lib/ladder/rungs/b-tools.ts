// Rung B: the functions that rung A calls by rule are now tools, and the model chooses.
import type { Outcome } from "../../agent/task.ts";
import { type Chosen, choose } from "../choose.ts";
import { answerFromSources } from "../reading.ts";
import { documentTools, webTools } from "../tools.ts";
import { converse, type LadderTurn, type Rung } from "../turn.ts";

export async function answerAfter(turn: LadderTurn, { used, ...outcome }: Chosen): Promise<Outcome> {
  if (outcome.ending !== "completato") return outcome;
  return used ? answerFromSources(turn) : converse(turn);
}

export const choosing: Rung = async (turn) => {
  const tools = [...documentTools(turn, await turn.documents.topics()), ...webTools(turn)];
  return answerAfter(turn, await choose(turn, tools));
};
