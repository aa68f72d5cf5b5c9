// Three scripted models that bound what a real one can do. Their figures describe the code, never a model.
import { NOT_STATED } from "../lib/agent/form.ts";
import { DEFAULT_SETTINGS, type Runtime } from "../lib/agent/task.ts";
import { daysBetween } from "../lib/calendar/days.ts";
import type { Length } from "../lib/calendar/lengths.ts";
import { Facts, type Kind, sameValue } from "../lib/deadlines/facts.ts";
import { type Candidate, spanOf } from "../lib/deadlines/read/candidate.ts";
import { type Claim, factsOf } from "../lib/deadlines/read/claim.ts";
import { selectPassages, textOf } from "../lib/deadlines/read/passages.ts";
import { ROLES, type Role, suits } from "../lib/deadlines/read/roles.ts";
import type { Survey } from "../lib/deadlines/read/survey.ts";
import { termEnd } from "../lib/deadlines/term.ts";
import { type Answer, ENDINGS, FIELD_OF } from "../lib/deadlines/versions/answer.ts";
import type { ChatRequest, Model } from "../lib/model/types.ts";
import { seeded } from "../lib/random.ts";
import { fold } from "../lib/text/sentences.ts";
import type { Case } from "./sets.ts";

type Request = Pick<ChatRequest, "messages">;
export type Script = (request: Request) => unknown;

export function modelOf(script: Script): Model {
  return {
    name: "scripted",
    server: { kind: "openai", url: "" },
    context: null,
    async chat(request) {
      const [tool] = request.tools;
      const calls = [{ id: "scripted1", name: tool?.name ?? "", arguments: script(request) }];
      return { content: "", calls, cut: false, tokens: { prompt: 0, cached: 0, reply: 0 } };
    },
  };
}

export function quietly(model: Model, emit: Runtime["emit"] = () => {}): Runtime {
  const { signal } = new AbortController();
  return { model, settings: DEFAULT_SETTINGS, emit, gate: async () => true, signal, clock: () => performance.now() };
}

/** Each try's text, and its dates and lengths. A script asks for them thousands of times. */
const TRIES = new WeakMap<Survey, Map<string, Candidate[]>>();

/** The dates and lengths in a request, if the request is about this document. */
export function offered({ messages }: Request, survey: Survey): Candidate[] | undefined {
  if (!TRIES.has(survey)) {
    const tries = (["first", "second"] as const).map((attempt) => selectPassages(survey, attempt).passages);
    TRIES.set(survey, new Map(tries.map((all) => [textOf(all), all.flatMap(({ candidates }) => candidates)])));
  }
  return TRIES.get(survey)?.get(messages.at(-1)?.content ?? "");
}

/** The answer of a model that means this claim. */
function answerFor(claim: Claim): Answer {
  const kind = Object.entries(ENDINGS).find(([, tipo]) => tipo === claim.tipo)?.[0] ?? NOT_STATED;
  const documento = claim.tipo === "non_contratto" ? "altro" : "contratto";
  const values = ROLES.map((role) => [FIELD_OF[role], claim[role] ? spanOf(claim[role]) : NOT_STATED]);
  return { documento, ...Object.fromEntries(values), alla_scadenza: kind, frase_da_leggere: NOT_STATED };
}

export function letters(text: string): string {
  return fold(text).replace(/[^a-z0-9]/g, "");
}

const KIND_FOR: Record<string, Kind> = {
  disdetta: "si_rinnova",
  incompleto: "si_rinnova",
  senza_disdetta: "finisce",
  indeterminato: "indeterminato",
  non_contratto: "non_contratto",
};

/** Names the offered values that yield the known answer. It never looks at the rules or at a value's role. */
export function faithful({ known, supplement, tolerance }: Case, survey: Survey): (request: Request) => Answer {
  const truth = { ...supplement, ...known } as Partial<Facts> & { preavviso?: Length | null };
  const tipo = supplement.tipo ?? KIND_FOR[known.esito ?? ""] ?? (known.preavviso ? "si_rinnova" : "non_so");
  const clauses = (known.citazioni ?? []).map(letters);
  const quoted = ({ passage: { text }, value }: Candidate): boolean => {
    const sides = [text.slice(Math.max(0, value.from - 20), value.to), text.slice(value.from, value.to + 20)];
    return sides.some((side) => clauses.some((clause) => clause.includes(letters(side))));
  };

  return (request) => {
    const values = offered(request, survey) ?? [];
    const read = (claim: Omit<Claim, "tipo">): Facts => factsOf({ tipo, ...claim });
    // Of two equal values, a reader takes the one in the labelled clause, else the one nearest to the term.
    const inOrder = (near?: Candidate): Candidate[] => {
      const distance = (one: Candidate): number => (near ? Math.abs(one.passage.index - near.passage.index) : 0);
      return values.toSorted((a, b) => Number(quoted(b)) - Number(quoted(a)) || distance(a) - distance(b));
    };
    const reaches = (claim: Omit<Claim, "tipo">): boolean => {
      const end = termEnd(read(claim));
      const early = end && truth.scadenza ? daysBetween(end, truth.scadenza) : -1;
      return early >= 0 && early <= tolerance;
    };
    const dates = inOrder().filter(({ value }) => value.kind === "date" || value.kind === "day");
    const lengths = inOrder().filter(({ value }) => value.kind === "length");
    const stated = {
      decorrenza: dates.find((one) => truth.decorrenza && read({ decorrenza: one }).decorrenza === truth.decorrenza),
      durata: lengths.find((one) => truth.durata && sameValue(read({ durata: one }).durata, truth.durata)),
    };
    const ways = [
      ...dates.map((scadenza) => ({ ...stated, scadenza })),
      stated,
      ...dates.flatMap((decorrenza) => lengths.map((durata) => ({ decorrenza, durata }))),
      ...dates.flatMap((decorrenza) => dates.map((scadenza) => ({ decorrenza, scadenza }))),
    ];
    const term: Omit<Claim, "tipo"> = ways.find(reaches) ?? stated;

    const others = inOrder(term.scadenza ?? term.durata).filter((one) => !Object.values(term).includes(one));
    const preavviso = others.findLast((one, _, all) => {
      const gives = (candidate: Candidate): boolean => {
        const facts = read({ preavviso: candidate });
        return truth.giorno_fisso
          ? facts.giorno_fisso === truth.giorno_fisso
          : Boolean(truth.preavviso) && sameValue(facts.preavviso, truth.preavviso ?? null);
      };
      // Where one sentence gives the same length twice, the renewal usually comes before the notice.
      return gives(one) && one.passage === all.find(gives)?.passage;
    });
    const renews = (one: Candidate): boolean =>
      Boolean(truth.rinnovo) && sameValue(read({ ...term, rinnovo: one }).rinnovo, truth.rinnovo ?? null);
    const rinnovo = others.find((one) => one !== preavviso && renews(one));

    return answerFor({ tipo, ...term, preavviso, rinnovo });
  };
}

function suitable(request: Request, survey: Survey, role: Role): Candidate[] {
  return (offered(request, survey) ?? []).filter(({ value }) => suits(value, role));
}

/** Any kind, and in each field nothing or any value of the passages that could stand there. */
export function careless(survey: Survey, seed: number): Script {
  const random = seeded(seed);
  return (request) => {
    const values = ROLES.map((role) => [role, random.pick([undefined, ...suitable(request, survey, role)])]);
    return answerFor({ tipo: random.pick(Facts.shape.tipo.options), ...Object.fromEntries(values) });
  };
}

/** Faithful, with one field swapped for another value. Like a real model, it repeats its slip on a second try. */
export function slipping(of: Case, survey: Survey, seed: number): Script {
  const [right, random] = [faithful(of, survey), seeded(seed)];
  let slip: Partial<Answer> | undefined;
  return (request) => {
    const answer = right(request);
    const swaps = ROLES.map((role) => ({
      field: FIELD_OF[role],
      others: suitable(request, survey, role)
        .map(spanOf)
        .filter((words) => words !== answer[FIELD_OF[role]]),
    })).filter(({ others }) => others.length > 0);
    if (!slip && swaps.length > 0) {
      const { field, others } = random.pick(swaps);
      slip = { [field]: random.pick(others) };
    }
    return { ...answer, ...slip };
  };
}
