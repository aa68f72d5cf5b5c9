import type { Day } from "../../calendar/days.ts";
import { hashFile } from "../../documents/hash.ts";
import type { Scored } from "../../measure/known.ts";
import type { Plan } from "../../measure/plan.ts";
import { chooseFiles, folderNamed } from "../samples.ts";
import { isExperiment, type Version } from "../versions/read.ts";
import { examOf } from "./answers.ts";
import { markTrial } from "./marks.ts";
import { type Outsider, tryOnce, tryOutsider } from "./trial.ts";

/** Who is measured, and how many times. */
export type Contest = Pick<Plan, "command" | "models" | "versions" | "baseline" | "trials">;

/** The comparisons that the lessons name. */
export const PRESETS = {
  pubblicata: { versioni: ["senza-strumento", "con-strumento", "divisa"], prove: 20, senzaRecupero: true },
  aula: { versioni: ["con-strumento", "guidata"], prove: 5 },
};

/** A note gives only these two dates, so without either there is nothing in it to check. */
const hasDate = (known: Scored): boolean => known.scadenza !== undefined || known.disdetta_entro !== undefined;

/**
 * A plan for the documents of a folder that have a known answer, the day on which those answers hold, and how many
 * files have none. Null if no file has one.
 */
export async function planFor(
  folder: string | undefined,
  contest: Contest,
  work: string,
  today: Day,
  outsider?: Outsider,
): Promise<{ plan: Plan; day: Day; leftOut: number } | null> {
  const { files } = chooseFiles(folder ? [folder] : [], work);
  const [first] = files;
  const home = folder ? folderNamed(folder) : (first?.path.slice(0, -first.file.length) ?? ".");
  const exam = await examOf(
    files,
    home,
    work,
    today,
    outsider || contest.versions.some(isExperiment) ? hasDate : undefined,
  );
  if (exam.files.length === 0) return null;
  const hashes = [];
  for (const { path } of exam.files) hashes.push(await hashFile(path));
  const [count, { trials }] = [exam.contratti.length, contest];
  const plan: Plan = {
    ...contest,
    title: `Scadenze: ${count} ${count === 1 ? "contratto" : "contratti"}, ${trials} ${trials === 1 ? "prova" : "prove"}`,
    noun: "contratti",
    fingerprint: [hashes, exam.contratti, ...(outsider ? [outsider.source] : [])],
    run: (version, model, run) =>
      outsider && model
        ? tryOutsider(exam, outsider, run.runtime(model), run)
        : tryOnce(exam, version as Version, model && run.runtime(model), run),
    mark: (events, trialFolder) => markTrial(exam, events, trialFolder),
  };
  return { plan, day: exam.oggi, leftOut: files.length - exam.files.length };
}
