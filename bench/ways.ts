// Other ways of asking for the same values. Each changes one thing in `guidata`'s form, and is scored with no check.

import { z } from "zod";
import { type Form, fillForm, NOT_STATED } from "../lib/agent/form.ts";
import type { Facts } from "../lib/deadlines/facts.ts";
import { factsOf } from "../lib/deadlines/read/claim.ts";
import { selectPassages, textOf } from "../lib/deadlines/read/passages.ts";
import type { Survey } from "../lib/deadlines/read/survey.ts";
import { Answer, FIELD_OF, placed } from "../lib/deadlines/versions/answer.ts";
import { GUIDED_FORM } from "../lib/deadlines/versions/guided-form.ts";
import type { Model } from "../lib/model/types.ts";
import { fold } from "../lib/text/sentences.ts";
import { findValues, isEnglish } from "../lib/text/values.ts";
import { isRightAlone } from "./real.ts";
import { quietly } from "./scripted.ts";
import type { Case } from "./sets.ts";

type Filled = Record<string, string>;
/** What a way asks: one form or several, whose answers are put together. */
interface Way {
  forms: Form<Filled>[];
  shown?(text: string, form: number): string;
  /** Turns what the model wrote for a field into the document's words. */
  meant?(written: string, text: string): string;
}

const VALUES: string[] = Object.values(FIELD_OF);

/** `guidata`'s form with other fields, and its examples rewritten to suit. */
function formWith(
  shape: z.ZodRawShape,
  rule: string,
  example = (text: string, answer: Filled): [string, Filled] => [text, answer],
): Form<Filled> {
  const fields = z.object(shape) as z.ZodType<Filled>;
  const examples = (GUIDED_FORM.examples ?? []).map(([text, answer]): [string, Filled] => {
    const [shown, filled] = example(text, answer);
    return [shown, fields.parse(filled)];
  });
  return { ...GUIDED_FORM, instructions: GUIDED_FORM.instructions + rule, fields, examples, maxTokens: 450 };
}

function labelsIn(text: string): { label: string; words: string; to: number }[] {
  return findValues(fold(text), isEnglish(text)).map(({ from, to }, i) => ({
    label: `V${i + 1}`,
    words: text.slice(from, to),
    to,
  }));
}

const withLabels = (text: string): string =>
  labelsIn(text).reduceRight((so, { label, to }) => `${so.slice(0, to)} [${label}]${so.slice(to)}`, text);

function labelledExample(text: string, answer: Filled): [string, Filled] {
  const labelOf = (given = ""): string =>
    labelsIn(text).find(({ words }) => words.includes(given) || given.includes(words))?.label ?? NOT_STATED;
  return [
    withLabels(text),
    { ...answer, ...Object.fromEntries(VALUES.map((field) => [field, labelOf(answer[field])])) },
  ];
}

function quotedExample(text: string, answer: Filled): [string, Filled] {
  const words = VALUES.map((field) => answer[field] ?? "");
  const sentences = text.split(/\n|(?<=\.) /).filter((sentence) => words.some((one) => sentence.includes(one)));
  return [text, { ...answer, clausola: sentences.join(" ") || NOT_STATED }];
}

const { documento, alla_scadenza, frase_da_leggere: _, ...values } = Answer.shape;

export const WAYS: Record<string, () => Way> = {
  words: () => ({ forms: [formWith(Answer.shape, "")] }),
  order: () => ({ forms: [formWith({ documento, alla_scadenza, ...values }, "")] }),
  labels: () => ({
    forms: [
      formWith(
        { documento, ...values, alla_scadenza },
        "\nPer date e durate non copiare le parole: scrivi l'etichetta che le segue, come V1.",
        labelledExample,
      ),
    ],
    shown: withLabels,
    meant: (written, text) => labelsIn(text).find(({ label }) => label === written)?.words ?? written,
  }),
  quote: () => ({
    forms: [
      formWith(
        { clausola: z.string().max(500), documento, ...values, alla_scadenza },
        "\n- clausola: le frasi su inizio, durata, rinnovo e disdetta, copiate",
        quotedExample,
      ),
    ],
  }),
  // The examples stay whole and the question comes last, so the server reads each document once.
  single: () => {
    const fields = Object.entries({ documento, ...values, alla_scadenza });
    const whole = formWith(Answer.shape, "");
    return {
      forms: fields.map(([field, type]) => ({ ...whole, fields: z.object({ [field]: type }) as z.ZodType<Filled> })),
      shown: (text, form) => `${text}\n\nCompila solo il campo ${fields[form]?.[0]}.`,
    };
  },
};

async function readBy(
  { forms, shown = String, meant = String }: Way,
  surveys: Survey[],
  model: Model,
): Promise<Facts[]> {
  const blank = Object.fromEntries(Answer.keyof().options.map((field) => [field, NOT_STATED]));
  const papers = surveys.map((survey) => ({ survey, ...selectPassages(survey, "first"), answer: { ...blank } }));
  const runtime = quietly(model);
  for (const { passages, answer } of papers) {
    for (const [index, form] of forms.entries()) {
      const text = textOf(passages);
      const { filled = {} } = await fillForm(form, shown(text, index), {
        ...runtime,
        settings: { ...runtime.settings, seme: 1 },
      });
      for (const [field, written] of Object.entries(filled)) answer[field] = meant(written, text);
    }
  }
  return papers.map(({ answer, passages, survey }) => {
    const { claim } = placed(answer as Answer, passages, survey.english);
    return factsOf(claim.tipo === "non_contratto" ? { tipo: claim.tipo } : claim);
  });
}

/** A line for each way, as soon as it ends. `marks` has a character a document, so that two ways can be compared. */
export async function* compareWays(names: string[], cases: Case[], model: Model): AsyncGenerator<object> {
  const readable = cases.filter(({ survey }) => survey);
  for (const name of names) {
    const way = WAYS[name]?.();
    if (!way) throw new Error(`No way named ${name}. There are: ${Object.keys(WAYS).join(", ")}.`);
    const cost = { read: 0, written: 0 };
    const counting: Model = {
      ...model,
      async chat(request) {
        const reply = await model.chat(request);
        cost.read += reply.tokens.prompt - reply.tokens.cached;
        cost.written += reply.tokens.reply;
        return reply;
      },
    };
    const facts = await readBy(
      way,
      readable.map(({ survey }) => survey as Survey),
      counting,
    );
    const marks = readable.map((of, i) => (isRightAlone({ of, first: facts[i] }) ? "+" : "-")).join("");
    yield { way: name, right: marks.split("+").length - 1, of: readable.length, marks, ...cost };
  }
}
