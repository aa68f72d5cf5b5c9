import type { ZodSafeParseResult } from "zod";
import { runAgent } from "../../agent/loop.ts";
import type { Memory } from "../../agent/memory.ts";
import { type Outcome, type Surroundings, throwIfFatal } from "../../agent/task.ts";
import type { Tool } from "../../agent/tool.ts";
import { label } from "../../documents/types.ts";
import { ENDINGS } from "../../log/story.ts";
import { missing } from "../calendar/count.ts";
import { type Facts, type Reading, sameValue } from "../facts.ts";
import { check } from "../read/checks.ts";
import { type Claim, factsOf } from "../read/claim.ts";
import { selectPassages } from "../read/passages.ts";
import { ROLES } from "../read/roles.ts";
import { type Passage, quote, type Survey } from "../read/survey.ts";
import { FIELD_NAMES, sayList } from "../wording.ts";
import { guidedTask } from "./guided-task.ts";

export interface ModelReading {
  reading: Reading;
  /** What the model said first, before any check. Missing if it gave no valid answer. */
  first?: Facts | undefined;
  /** No try gave a valid answer. */
  failed?: boolean;
}

/** Each try is a fresh request of one step: small models yield to any hint, so it never hears of the first. */
async function attempt(
  found: Survey,
  passages: Passage[],
  number: number,
  around: Surroundings,
  memory: Memory,
): Promise<Outcome & { claim?: Claim }> {
  let claim: Claim | undefined;
  const task = guidedTask(passages, (said, answer) => {
    claim = said;
    if (!remembered.success) memory.keep(question, answer);
  });
  const [tool] = task.tools as [Tool];
  const question = [task.instructions, task.request];
  const remembered: ZodSafeParseResult<unknown> = tool.input.safeParse(memory.recall(question));
  around.emit({ tipo: "documento", file: label(found.document), tentativo: number, ricordato: remembered.success });
  if (remembered.success) {
    await tool.run(remembered.data);
    return { ending: "completato", claim };
  }
  const outcome = await runAgent(task, { ...around, settings: { ...around.settings, passi: 1 } });
  throwIfFatal(outcome);
  return { ...outcome, claim };
}

/** A second try may fill what the first lacked. A value that it changes or withdraws stays a doubt. */
function wavering(first: Claim, second: Claim): string[] {
  const [a, b] = [factsOf(first), factsOf(second)];
  const changed = (["tipo", ...ROLES, "giorno_fisso"] as const).filter(
    (field) => a[field] !== null && a[field] !== "non_so" && !sameValue(a[field], b[field]),
  );
  const names = changed.map((field) =>
    field === "tipo" ? "che cosa succede alla fine" : FIELD_NAMES[field].toLowerCase(),
  );
  return changed.length > 0 ? [`Rileggendo con più testo, il modello ha cambiato risposta su: ${sayList(names)}.`] : [];
}

/** The version `guidata`: code selects passages, the model points at values, code reads and checks them. */
export async function readGuided(found: Survey, around: Surroundings, memory: Memory): Promise<ModelReading> {
  let selection = selectPassages(found, "first");
  const first = await attempt(found, selection.passages, 1, around, memory);
  let checked = check(first.claim ?? { tipo: "non_so" }, found);
  let answer = first;
  const doubts: string[] = [];

  const unsettled = checked.faults > 0 || missing(checked.reading.dati).length > 0 || selection.leftOut.length > 0;
  const wider = unsettled ? selectPassages(found, "second") : selection;
  if (!first.claim || wider.passages.length > selection.passages.length) {
    const second = await attempt(found, wider.passages, 2, around, memory);
    if (second.claim) {
      const rechecked = check(second.claim, found);
      if (first.claim) doubts.push(...wavering(first.claim, second.claim));
      if (!first.claim || doubts.length === 0 || rechecked.faults < checked.faults)
        [checked, answer] = [rechecked, second];
      selection = wider;
    }
  }

  if (!answer.claim)
    doubts.push(`Il modello non ha dato una lettura valida: ${answer.detail ?? `${ENDINGS[answer.ending]}.`}`);
  const pages = new Set(selection.leftOut.map((passage) => String(quote(found, passage, { from: 0, to: 0 }).pagina)));
  if (pages.size > 0)
    doubts.push(
      `Altri brani su durata o rinnovo non sono stati letti per mancanza di spazio (p. ${sayList([...pages])}).`,
    );
  return {
    reading: { ...checked.reading, dubbi: [...checked.reading.dubbi, ...doubts] },
    first: first.claim && factsOf(first.claim),
    failed: !answer.claim,
  };
}
