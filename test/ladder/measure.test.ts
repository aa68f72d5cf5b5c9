import { expect, test } from "vitest";
import { CASES } from "../../lib/ladder/exam/cases.ts";
import { markReviewer, markRung, tally } from "../../lib/ladder/exam/marks.ts";
import { SNIPPETS } from "../../lib/ladder/exam/snippets.ts";
import { runReviewerTrial, runRungTrial } from "../../lib/ladder/exam/trial.ts";
import { NOT_COVERED } from "../../lib/ladder/sources.ts";
import { call, scripted, surroundings } from "../support/scripted.ts";
import { keywords, pick } from "./support.ts";

const PASSAGES = [
  [/paghiamo/, "pulizie.txt", "Le pulizie costano euro 680,00 al mese."],
  [/gestionale/, "gestionale.txt", "Serve un preavviso di 90 giorni."],
  [/noleggio/, "noleggio.txt", "Il noleggio termina il 30 giugno 2027."],
];
const documents = {
  topics: async () => ["contratti"],
  search: async (question) =>
    PASSAGES.flatMap(([about, origine, testo]) => (about.test(question) ? { origine, pagina: 1, testo } : [])),
};

/** The keyword model, with each reply passed through `slip`. */
const model = (slip = (reply) => reply) => scripted((request) => slip(keywords(request), request));

async function logOf(measureExam, who, versione, settings) {
  const runtime = surroundings(who, { settings });
  runtime.emit({ tipo: "avvio", versione, impostazioni: runtime.settings });
  await measureExam(runtime);
  return runtime.events.map((event, index) => ({ ...event, riga: index + 1 }));
}

async function exam(rung, who, settings) {
  const marks = await markRung(await logOf((runtime) => runRungTrial(rung, documents, runtime), who, rung, settings));
  const figures = Object.entries(tally(marks)).map(([name, { si, su }]) => [name, `${si}/${su}`]);
  return {
    ...Object.fromEntries(figures),
    wrong: marks.filter(({ diagnosi }) => diagnosi).map(({ caso, voto }) => `${caso}: ${voto}`),
  };
}

test.each([
  ["A", {}],
  ["B", {}],
  ["C", { delega: "2/2" }],
  ["D", { passaggio: "8/8" }],
])("on %s a model that routes well loses only what it does not know", async (rung, own) => {
  const common = {
    strada: "10/10",
    fondata: "6/6",
    citata: "5/5",
    assente: "1/1",
    malformata: "0/10",
    persa: "0/10",
    wrong: ["traduzione: sbagliato"],
  };
  expect(await exam(rung, model())).toEqual({ ...common, ...own });
});

test("a right answer from memory is neither routed nor grounded, and nor is a lucky refusal", async () => {
  for (const said of ["680, 90, 30 giugno 2027, 52, 17 aprile.", NOT_COVERED]) {
    expect(
      await exam(
        "D",
        scripted(({ force }) => (force ? pick("nessuno") : said)),
      ),
    ).toMatchObject({ strada: "2/10", fondata: "0/6", passaggio: "0/8" });
  }
});

test("calling the tool is not grounding", async () => {
  const miscopying = model((reply) =>
    JSON.parse(JSON.stringify(reply).replace(/("risposta":"[^"]*)680/, (_, start) => `${start}860`)),
  );
  expect(await exam("B", miscopying)).toMatchObject({
    strada: "10/10",
    fondata: "5/6",
    wrong: [`${CASES[0].name}: segnalato`, "traduzione: sbagliato"],
  });
});

test("forms left empty are counted, and are lost only without recovery", async () => {
  const isFirst = ({ force, messages }) => force === "rispondi" && messages.at(-1).content.includes("Domanda:");
  const slipping = () => model((reply, request) => (isFirst(request) ? "{" : reply));
  expect(await exam("B", slipping())).toMatchObject({ malformata: "5/10", persa: "0/10", fondata: "6/6" });
  expect(await exam("B", slipping(), { recupero: false })).toMatchObject({ malformata: "5/10", fondata: "1/6" });
  expect(
    await exam(
      "B",
      scripted(() => "<tool_call>{"),
    ),
  ).toMatchObject({ malformata: "10/10", persa: "10/10" });
});

test.each([
  ["right", (_, index) => SNIPPETS[index].good, 8, 0, 16],
  ["always rejecting", () => false, 8, 8, 8],
  ["always approving", () => true, 0, 0, 8],
])("a reviewer who is %s", async (_, approves, hits, alarms, rights) => {
  const reviewer = scripted((...asked) => call("giudica", { motivo: "", approvato: approves(...asked) }));
  const marks = markReviewer(await logOf(runReviewerTrial, reviewer, "revisore"));
  expect(tally(marks)).toEqual({ trovato: { si: hits, su: 8 }, falso_allarme: { si: alarms, su: 8 } });
  expect(marks.filter(({ voto }) => voto === "giusto")).toHaveLength(rights);
});

test("the reviewer's labels are true: only the invented functions throw", () => {
  const inputs = { maiuscola: "a", contiene: "a", centesimi: 1, data: new Date(), vuoto: {} };
  for (const { name, code, good } of SNIPPETS) {
    const run = () => new Function(`return ${/= (.*);/.exec(code)[1]}`)()(inputs[name.split(",")[0]] ?? [1]);
    if (good) expect(run).not.toThrow();
    else expect(run).toThrow("is not a function");
  }
});
