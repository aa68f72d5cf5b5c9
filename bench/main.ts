// `npm run bench -- [part] [folders…] [--server URL]` prints the figures in docs/measurements.md.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { needModel } from "../lib/cli/connect.ts";
import { connectEmbedder } from "../lib/cli/embedding.ts";
import { shipped } from "../lib/shipped.ts";
import { holdsClause, readings, tally } from "./accuracy.ts";
import { measureQuestions, measureRequests } from "./exams.ts";
import { rulesOn, startUp } from "./machine.ts";
import { nextTokens } from "./next-token.ts";
import { pageTimes } from "./page.ts";
import { byRules, overrideTally, realTally } from "./real.ts";
import { loadRecording, record, replayed } from "./recorded.ts";
import { replayBoth } from "./replay.ts";
import { retrieval } from "./search.ts";
import { type Case, type CaseSet, loadSet } from "./sets.ts";
import { tidyParts } from "./tidy/parts.ts";
import { compareWays, WAYS } from "./ways.ts";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    server: { type: "string" },
    embedding: { type: "string" },
    "server-embedding": { type: "string" },
    modello: { type: "string" },
    replies: { type: "string", default: shipped("bench", "replies") },
    ways: { type: "string", default: Object.keys(WAYS).join() },
    gradino: { type: "string" },
    route: { type: "string" },
    every: { type: "string", default: "1" },
    lavoro: { type: "string", default: "." },
  },
});
const values = { ...flags, serverEmbedding: flags["server-embedding"], signal: new AbortController().signal };
const [part = "all", ...folders] = positionals;

async function* sets(): AsyncGenerator<CaseSet> {
  for (const folder of folders.length > 0 ? folders : [shipped("lessons", "difficili")]) yield loadSet(folder);
}

const repliesTo = ({ name }: CaseSet): string => join(values.replies, `${name}.json`);

const PARTS: Record<string, () => Promise<void>> = {
  ...tidyParts(values, folders),
  async accuracy() {
    for await (const set of sets()) {
      const labelled = set.cases.filter(({ known }) => known.citazioni?.length);
      console.log(
        `\n${set.name}: passages hold the clause in ${labelled.filter(holdsClause).length} of ${labelled.length}`,
      );
      console.table(
        Object.fromEntries(Object.entries(await readings(set)).map(([reader, all]) => [reader, tally(all)])),
      );
    }
  },
  async office() {
    for (const path of folders) await measureRequests(path, values);
  },
  async ladder() {
    for (const folder of folders) await measureQuestions(folder, values, values.route);
  },
  async machine() {
    console.table({ "100 documents": rulesOn(100), "1,000 documents": rulesOn(1000) });
    console.table([startUp()]);
  },
  async page() {
    console.table(await pageTimes());
  },
  async search() {
    const connection = await connectEmbedder(values);
    console.log(`Embedding model: ${connection?.embedder.name ?? "none"}`);
    console.table(await retrieval(connection?.embedder).finally(connection?.close));
  },
  async record() {
    const { model, close } = await needModel(values);
    try {
      for await (const set of sets()) await record(set, model, repliesTo(set));
    } finally {
      await close();
    }
  },
  async real() {
    for await (const set of sets()) {
      const recording = loadRecording(repliesTo(set));
      const guided = await replayed(set, recording);
      const rules = await byRules(guided);
      console.log(`\n${set.name}, read by ${recording.model}`);
      const overrides = set.cases.some(({ known }) => known.decisiva);
      if (overrides) console.table({ guidata: overrideTally(guided), regole: overrideTally(rules) });
      else console.table({ guidata: realTally(guided), regole: tally(rules) });
    }
  },
  async ways() {
    const cases: Case[] = [];
    for await (const set of sets()) cases.push(...set.cases.filter((_, i) => i % Number(values.every) === 0));
    const { model, close } = await needModel(values);
    try {
      for await (const line of compareWays(values.ways.split(","), cases, model)) console.log(JSON.stringify(line));
    } finally {
      await close();
    }
  },
  async "next-token"() {
    const { model, close } = await needModel(values);
    console.table(await nextTokens(model.server.url).finally(close));
  },
  async replay() {
    const { model, close } = await needModel(values);
    console.table(await replayBoth(model.server.url).finally(close));
  },
};

const withModel = values.server || values.modello ? ["replay"] : [];
for (const name of part === "all" ? ["accuracy", "real", "machine", ...withModel] : [part]) {
  const run = PARTS[name];
  if (!run) throw new Error(`No part named ${name}. There are: all, ${Object.keys(PARTS).join(", ")}.`);
  await run();
}
