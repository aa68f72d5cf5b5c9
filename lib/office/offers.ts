// The variants that code offers after a message, each through the gate.
import { z } from "zod";
import { callDirectly } from "../agent/call.ts";
import type { Runtime } from "../agent/task.ts";
import type { Tool } from "../agent/tool.ts";
import { projectNamed } from "./names.ts";
import { NAME, type OfficeTurn, optional, reading, writing } from "./tools/define.ts";
import { type Offer, proposals, variantsFor } from "./variants.ts";

/** `/varianti` brings back what was proposed and not accepted. */
export function pendingOffers(turn: OfficeTurn, offers: Offer[]): Tool {
  const head = { name: "varianti", description: "", input: z.object({ progetto: optional(NAME) }) };
  return reading(turn, head, ({ progetto }) => {
    const { office } = turn.database;
    const project = progetto ? projectNamed(office, progetto) : undefined;
    const all = project ? variantsFor(office, project) : proposals(office, turn.threshold);
    offers.push(...all.filter((offer) => project?.stato !== "chiuso" && offer.plan(office).length > 0));
    return Promise.resolve(`Varianti ${project ? "che il progetto può usare" : "da approvare"}: ${offers.length}.`);
  });
}

export async function makeOffers(
  offers: Offer[],
  turn: OfficeTurn,
  runtime: Pick<Runtime, "emit" | "gate">,
): Promise<void> {
  for (const { name, title, plan } of offers) {
    if (plan(turn.database.office).length === 0) continue;
    const tool = writing(turn, { name, description: "", input: z.object({}) }, (_, office) => plan(office), title);
    await callDirectly({ name, arguments: {} }, [tool], runtime);
  }
}
