import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { sampleFiles } from "../../deadlines/index.ts";
import {
  CASES,
  FIGURES,
  type LadderMark,
  markReviewer,
  markRung,
  RUNG_NAMES,
  type RungName,
  rungNamed,
  runReviewerTrial,
  runRungTrial,
  SNIPPETS,
  TOPIC,
  tally,
} from "../../ladder/index.ts";
import type { Plan } from "../../measure/plan.ts";
import type { Model } from "../../model/types.ts";
import { writeWhole } from "../../store.ts";
import { wanted } from "../connect.ts";
import { measure } from "../measuring/run.ts";
import { command, print, showProgress } from "../terminal.ts";
import type { LadderOptions } from "./options.ts";
import { STEPS } from "./session.ts";
import { withIndex } from "./topic-index.ts";

type Exam = Pick<Plan, "title" | "noun" | "fingerprint" | "versions" | "run"> & {
  mark(...input: Parameters<Plan["mark"]>): LadderMark[] | Promise<LadderMark[]>;
};

type Figures = Record<string, ReturnType<typeof tally>>;

function tableOf(figures: Figures): string[][] {
  const rows = Object.entries(FIGURES).flatMap(([figure, name]) => {
    const cells = Object.values(figures).map((own) => own[figure]);
    return cells.some(Boolean) ? [[name, ...cells.map((cell) => (cell ? `${cell.si}/${cell.su}` : "–"))]] : [];
  });
  return [["Nel dettaglio", ...Object.keys(figures)], ...rows];
}

/** The common report, with the figures that only the ladder has. They are also saved beside it. */
function measureExam(exam: Exam, options: LadderOptions): Promise<number> {
  const { model, server } = wanted(options);
  let home = "";
  const mark: Plan["mark"] = (events, trialFolder) => {
    home = dirname(dirname(trialFolder));
    return exam.mark(events, trialFolder);
  };
  const details: Plan["details"] = (rows) => {
    const cifre = Object.fromEntries(
      rows.map(({ versione, prove }) => [versione, tally(prove.flatMap(({ voti }) => voti as LadderMark[]))]),
    );
    writeWhole(join(home, "gradini.json"), `${JSON.stringify({ formato: 1, cifre }, null, 2)}\n`);
    return tableOf(cifre);
  };
  const plan = { ...exam, mark, details, command: "chiedi", models: [model], trials: options.prove ?? 1 };
  return measure(plan, { passi: STEPS, ...options, server });
}

const REVIEWER: Exam = {
  title: `Il revisore: ${SNIPPETS.length} programmi, metà con una funzione inventata`,
  noun: "programmi",
  fingerprint: SNIPPETS,
  versions: ["revisore"],
  run: (_, model, run) => runReviewerTrial(run.runtime(model as Model)),
  mark: markReviewer,
};

export async function measureRungs(
  _: string,
  options: LadderOptions,
  cases = CASES,
  paths = sampleFiles().map(({ path }) => path),
): Promise<number> {
  if (options.revisore) return measureExam(REVIEWER, options);
  const versions = options.gradino ? [...new Set(options.gradino.split(",").map(rungNamed))] : RUNG_NAMES;
  // An index of its own, so that the user's documents neither change the result nor end up in the report.
  const lavoro = mkdtempSync(join(tmpdir(), "agente-gradini-"));
  const status = await withIndex({ ...options, lavoro, argomento: undefined }, async (topicIndex) => {
    if (versions.some((rung) => rung !== "0"))
      await topicIndex.use((library) => library.index(TOPIC, paths, showProgress));
    const title = `I gradini: ${cases.length} quesiti, ricerca ${topicIndex.method()}`;
    const run: Exam["run"] = (rung, model, run) =>
      runRungTrial(rung as RungName, topicIndex, run.runtime(model as Model), cases);
    const mark: Exam["mark"] = (events) => markRung(events, cases);
    return measureExam({ title, noun: "quesiti", fingerprint: cases, versions, run, mark }, options);
  }).finally(() => rmSync(lavoro, { recursive: true, force: true }));
  if (!options.json)
    print(`\nIl revisore ha una misura a parte: ${command("chiedi --misura --revisore", options.lavoro)}`);
  return status;
}
