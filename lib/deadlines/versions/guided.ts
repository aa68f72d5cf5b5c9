import { type Form, fillOrRecall } from "../../agent/form.ts";
import type { Memory } from "../../agent/memory.ts";
import type { Outcome, Runtime } from "../../agent/task.ts";
import { label, pageAt } from "../../documents/types.ts";
import { ENDINGS } from "../../log/story.ts";
import { sayList } from "../../text/italian.ts";
import { lacking } from "../archive/agenda.ts";
import { type Facts, type Reading, sameValue } from "../facts.ts";
import { readAsLetter } from "../read/by-rules.ts";
import { isBelied, type Passage } from "../read/candidate.ts";
import { check, type LocatedAnswer } from "../read/checks.ts";
import { factsOf } from "../read/claim.ts";
import { openValues } from "../read/open-values.ts";
import { selectPassages, textOf } from "../read/passages.ts";
import { ROLES, suits } from "../read/roles.ts";
import type { Survey } from "../read/survey.ts";
import { FIELD_NAMES } from "../wording.ts";
import { placed } from "./answer.ts";
import { EXITS_FORM, placedExits } from "./exits-form.ts";
import { GUIDED_FORM } from "./guided-form.ts";

export interface ModelReading {
  reading: Reading;
  /** What the model said first, before any check. Missing if it gave no valid answer. */
  first?: Facts | undefined;
  /** No try gave a valid answer. */
  failed?: boolean;
}

/** Whether these passages hold a value that could be one that the reading lacks. */
function mayComplete(facts: Facts, passages: Passage[]): boolean {
  const values = passages.flatMap(({ candidates }) => candidates);
  return lacking(facts).some(
    (role) =>
      role === "tipo" || (role !== "avviso" && values.some((one) => suits(one.value, role) && !isBelied(one, role))),
  );
}

/** A second try may fill what the first lacked. A value that it changes is a doubt. */
function wavering(first: Facts, second: Facts): string[] {
  const given = (value: unknown): boolean => value !== null && value !== "non_so";
  const names = (["tipo", ...ROLES, "giorno_fisso"] as const)
    .filter((field) => given(first[field]) && !sameValue(first[field], second[field]))
    .map((field) => (field === "tipo" ? "che cosa succede alla fine" : FIELD_NAMES[field].toLowerCase()));
  return names.length > 0 ? [`Rileggendo con più testo, il modello ha cambiato risposta su: ${sayList(names)}.`] : [];
}

/** An invoice's dates are no term, wherever the model has put them. */
function saidIn({ claim }: LocatedAnswer): Facts {
  return factsOf(claim.tipo === "non_contratto" ? { tipo: claim.tipo } : claim);
}

const NO_ANSWER: LocatedAnswer = { claim: { tipo: "non_so" }, unread: {}, pointed: [] };

/** The version `guidata`: code selects passages, the model copies values from them, code finds, reads and checks those. */
export async function readGuided(survey: Survey, runtime: Runtime, memory: Memory): Promise<ModelReading> {
  const letter = readAsLetter(survey);
  if (letter) return { reading: letter };
  let calls = 0;
  /** Each question is a fresh request of one step: small models yield to any hint, so it never hears of the others. */
  function ask<Fields>(form: Form<Fields>, passages: Passage[]): Promise<Outcome & { filled: Fields | undefined }> {
    return fillOrRecall(form, textOf(passages), { file: label(survey.document), tentativo: ++calls }, runtime, memory);
  }
  async function attempt(passages: Passage[]): Promise<Outcome & { located: LocatedAnswer | undefined }> {
    const { filled, ...outcome } = await ask(GUIDED_FORM, passages);
    return { ...outcome, located: filled && placed(filled, passages, survey.english) };
  }

  let selection = selectPassages(survey, "first");
  const first = await attempt(selection.passages);
  let located = first.located ?? NO_ANSWER;
  let reading = check(located, survey);
  let failed = !first.located;
  const doubts: string[] = [];

  const wider = selectPassages(survey, "second");
  const added = wider.passages.filter((passage) => !selection.passages.includes(passage));
  if (failed || (added.length > 0 && (selection.leftOut.length > 0 || mayComplete(reading.dati, added)))) {
    const second = await attempt(wider.passages);
    if (second.located) {
      const again = check(second.located, survey);
      if (!failed) doubts.push(...wavering(reading.dati, again.dati));
      if (doubts.length === 0) [located, reading] = [second.located, again];
      [selection, failed] = [wider, false];
    }
  }

  const open = failed ? [] : openValues(reading, survey);
  if (open.length > 0) {
    const { filled } = await ask(EXITS_FORM, [...new Set(open.map(([, { passage }]) => passage))]);
    const exits = filled && placedExits(filled, open, survey.english);
    if (exits?.length) reading = check({ ...located, claim: { ...located.claim, exits } }, survey);
  }

  if (failed) doubts.push(`Il modello non ha dato una lettura valida: ${first.detail ?? `${ENDINGS[first.ending]}.`}`);
  const pages = [...new Set(selection.leftOut.map(({ start }) => String(pageAt(survey.document, start))))];
  if (pages.length > 0) {
    doubts.push(`Altri brani su durata o rinnovo non sono stati letti per mancanza di spazio (p. ${sayList(pages)}).`);
  }
  return {
    reading: { ...reading, dubbi: [...reading.dubbi, ...doubts] },
    first: first.located && saidIn(first.located),
    failed,
  };
}
