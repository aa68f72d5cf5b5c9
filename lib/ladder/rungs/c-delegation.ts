// Rung C: one more tool, which is itself an agent. The first model consults it, and keeps the last word.
import { z } from "zod";
import { throwIfFatal } from "../../agent/task.ts";
import { defineTool, type Tool, ToolError } from "../../agent/tool.ts";
import { choose } from "../choose.ts";
import { writeCode } from "../code/coder.ts";
import { documentTools, webTools } from "../tools.ts";
import { converse, type LadderTurn, type Rung } from "../turn.ts";
import { answerAfter } from "./b-tools.ts";

const CODER = "chiedi_al_programmatore";

function coderTool(turn: LadderTurn): Tool {
  return defineTool({
    name: CODER,
    description: "Fa scrivere o correggere del codice. Il programmatore vede solo il compito: mettici tutto.",
    input: z.object({ compito: z.string().min(1) }),
    async run({ compito }) {
      const outcome = await writeCode(turn, { request: compito, history: [] });
      throwIfFatal(outcome);
      if (!outcome.answer) throw new ToolError("Il programmatore non ha consegnato niente.");
      turn.code.push(outcome.answer);
      return outcome.answer;
    },
  });
}

export const delegation: Rung = async (turn) => {
  const tools = [...documentTools(turn, await turn.documents.topics()), ...webTools(turn), coderTool(turn)];
  const chosen = await choose(turn, tools);
  if (chosen.used !== CODER) return answerAfter(turn, chosen);
  const [work] = turn.code;
  if (!work) return converse(turn);
  const brief = "Il programmatore ha consegnato questo lavoro, che l'utente vedrà sotto la tua risposta.";
  return converse(turn, { request: `${turn.text}\n\n${brief}\n${work}\n\nPresentalo in una frase, senza codice.` });
};
