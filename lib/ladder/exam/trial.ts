// One trial. It only leaves a log: marks.ts judges from that.
import type { Runtime } from "../../agent/task.ts";
import { UserError } from "../../errors.ts";
import { answer, type RungName } from "../answer.ts";
import { review } from "../code/reviewer.ts";
import type { Documents } from "../turn.ts";
import { CASES, FIXED_WEB, typedOn } from "./cases.ts";
import { SNIPPETS } from "./snippets.ts";

async function each<Item extends { name: string }>(
  items: Item[],
  { emit }: Runtime,
  work: (item: Item) => Promise<unknown>,
): Promise<void> {
  for (const item of items) {
    emit({ tipo: "documento", file: item.name, tentativo: 1 });
    // A question left unanswered is a result, and the log says why.
    await work(item).catch((error) => {
      if (!(error instanceof UserError)) throw error;
    });
  }
}

export function runRungTrial(rung: RungName, documents: Documents, runtime: Runtime, cases = CASES): Promise<void> {
  const resources = { documents, web: FIXED_WEB, reviewer: false };
  return each(cases, runtime, (one) => answer(rung, { text: typedOn(rung, one), history: [] }, resources, runtime));
}

export function runReviewerTrial(runtime: Runtime): Promise<void> {
  return each(SNIPPETS, runtime, ({ task, code }) => review(task, code, runtime));
}
