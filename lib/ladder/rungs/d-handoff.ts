// Rung D: the first model only chooses a specialist. That one gets the whole conversation, and the last word.
import { z } from "zod";
import type { Outcome } from "../../agent/task.ts";
import type { Tool } from "../../agent/tool.ts";
import { choose } from "../choose.ts";
import { writeCode } from "../code/coder.ts";
import { documentsOn, documentTools, webTools } from "../tools.ts";
import type { LadderTurn, Rung } from "../turn.ts";
import { answerAfter } from "./b-tools.ts";

interface Specialist {
  name: string;
  field: string;
  answer(): Promise<Outcome>;
}

function specialists(turn: LadderTurn, topics: string[]): Specialist[] {
  const researcher = (name: string, field: string, tools: Tool[]): Specialist[] => {
    const answer = async (): Promise<Outcome> => answerAfter(turn, await choose(turn, tools, { mayAbstain: false }));
    return tools.length > 0 ? [{ name, field, answer }] : [];
  };
  return [
    ...researcher("passa_a_archivista", documentsOn(topics), documentTools(turn, topics)),
    ...researcher("passa_a_ricercatore", "pagine web, notizie e informazioni pubbliche recenti", webTools(turn)),
    { name: "passa_a_programmatore", field: "codice da scrivere o correggere", answer: () => writeCode(turn, {}) },
  ];
}

export const handoff: Rung = async (turn) => {
  const colleagues = specialists(turn, await turn.documents.topics());
  const tools = colleagues.map(({ name, field }) => ({
    name,
    description: `Si occupa di ${field}.`,
    input: z.object({}),
    run: () => "La conversazione è passata al collega.",
  }));
  const triage = await choose(turn, tools);
  const specialist = colleagues.find(({ name }) => name === triage.used);
  return specialist ? specialist.answer() : answerAfter(turn, triage);
};
