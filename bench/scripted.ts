// Three scripted models that bound what a real one can do. Their figures describe the code, never a model.
import { DEFAULT_SETTINGS, type Surroundings } from "../lib/agent/task.ts";
import { termEnd } from "../lib/deadlines/calendar/count.ts";
import { daysBetween } from "../lib/deadlines/calendar/days.ts";
import { type Facts, type Kind, type Length, sameValue } from "../lib/deadlines/facts.ts";
import { fold } from "../lib/deadlines/find/sentences.ts";
import { type Claim, factsOf } from "../lib/deadlines/read/claim.ts";
import { selectPassages } from "../lib/deadlines/read/passages.ts";
import type { Candidate, Survey } from "../lib/deadlines/read/survey.ts";
import { labelled } from "../lib/deadlines/versions/guided-task.ts";
import type { ChatRequest, Model } from "../lib/model/types.ts";
import { seeded } from "../lib/random.ts";
import type { Case } from "./sets.ts";

type Reply = Record<string, string | null>;
export type Script = (request: Pick<ChatRequest, "messages">, schema: unknown) => Reply;

export function modelOf(script: Script): Model {
  return {
    name: "scripted",
    server: { kind: "openai", url: "" },
    context: null,
    async chat(request) {
      const [tool] = request.tools;
      const calls = [{ id: "scripted1", name: tool?.name ?? "", arguments: script(request, tool?.parameters) }];
      return { content: "", calls, cut: false, tokens: { prompt: 0, cached: 0, reply: 0 } };
    },
  };
}

export function quietly(model: Model, emit: Surroundings["emit"] = () => {}): Surroundings {
  const { signal } = new AbortController();
  return { model, settings: DEFAULT_SETTINGS, emit, gate: async () => true, signal, clock: () => performance.now() };
}

/** What the labels in a request stand for, if the request is about this document. */
export function offered(
  { messages }: Pick<ChatRequest, "messages">,
  found: Survey,
): Map<string, Candidate> | undefined {
  const tries = (["second", "first"] as const).map((attempt) => labelled(selectPassages(found, attempt).passages));
  return tries.find(({ text }) => messages.at(-1)?.content.endsWith(text))?.labels;
}

export function letters(text: string): string {
  return fold(text).replace(/[^a-z0-9]/g, "");
}

const KINDS: Record<string, Kind> = {
  disdetta: "si_rinnova",
  incompleto: "si_rinnova",
  senza_disdetta: "finisce",
  indeterminato: "indeterminato",
  non_contratto: "non_contratto",
};

/** Points at the offered values that yield the known answer. It never looks at the rules or at a value's role. */
export function faithful({ known, supplement, tolerance }: Case, found: Survey): Script {
  const truth = { ...supplement, ...known } as Partial<Facts> & { preavviso?: Length | null };
  const tipo = supplement.tipo ?? KINDS[known.esito ?? ""] ?? (known.preavviso ? "si_rinnova" : "non_so");
  const clauses = (known.citazioni ?? []).map(letters);
  const quoted = ({ passage: { text }, value }: Candidate): boolean => {
    const sides = [text.slice(Math.max(0, value.from - 20), value.to), text.slice(value.from, value.to + 20)];
    return sides.some((side) => clauses.some((clause) => clause.includes(letters(side))));
  };

  return (request) => {
    const labels = offered(request, found) ?? new Map<string, Candidate>();
    const read = (claim: Omit<Claim, "tipo">): Facts => factsOf({ tipo, ...claim });
    // Of two equal values, a reader takes the one in the labelled clause, else the one nearest to the term.
    const inOrder = (near?: Candidate): Candidate[] => {
      const distance = (one: Candidate): number => (near ? Math.abs(one.passage.index - near.passage.index) : 0);
      return [...labels.values()].sort((a, b) => Number(quoted(b)) - Number(quoted(a)) || distance(a) - distance(b));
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

    const label = (one: Candidate | undefined): string | null =>
      [...labels].find(([, candidate]) => candidate === one)?.[0] ?? null;
    const pointed = { inizio: term.decorrenza, durata: term.durata, scadenza: term.scadenza, preavviso, rinnovo };
    return { tipo, ...Object.fromEntries(Object.entries(pointed).map(([field, one]) => [field, label(one)])) };
  };
}

/** Every value that the schema allows, field by field. */
function allowed(schema: unknown): [field: string, values: (string | null)[]][] {
  type Node = { enum?: string[]; const?: string; type?: string; anyOf?: Node[] };
  const valuesOf = (node: Node): (string | null)[] =>
    node.anyOf?.flatMap(valuesOf) ?? node.enum ?? [node.const ?? null];
  const { properties } = schema as { properties: Record<string, Node> };
  return Object.entries(properties).map(([field, node]) => [field, valuesOf(node)]);
}

/** Any reply that the schema allows. */
export function careless(seed: number): Script {
  const random = seeded(seed);
  return (_request, schema) => Object.fromEntries(allowed(schema).map(([field, all]) => [field, random.pick(all)]));
}

/** Faithful, with one field swapped for another candidate. Like a real model, it repeats its slip on a second try. */
export function slipping(of: Case, found: Survey, seed: number): Script {
  const [right, random] = [faithful(of, found), seeded(seed)];
  let slip: { field: string; candidate: Candidate | undefined } | undefined;
  return (request, schema) => {
    const reply = right(request, schema);
    const labels = offered(request, found) ?? new Map<string, Candidate>();
    const swaps = allowed(schema)
      .map(([field, all]) => ({ field, others: all.filter((one) => labels.has(one ?? "") && one !== reply[field]) }))
      .filter(({ others }) => others.length > 0);
    if (!slip && swaps.length > 0) {
      const { field, others } = random.pick(swaps);
      slip = { field, candidate: labels.get(random.pick(others) as string) };
    }
    const label = [...labels].find(([, candidate]) => candidate === slip?.candidate)?.[0];
    return slip && label ? { ...reply, [slip.field]: label } : reply;
  };
}
