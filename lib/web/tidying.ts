// The tidier's jobs on the page. A plan is kept in memory, and nothing moves until a person approves it.
import { withLog } from "../agent/run.ts";
import { approval } from "../log/write.ts";
import {
  carryOut,
  type Folder,
  faultIn,
  firstPlan,
  logSettled,
  type Move,
  memoryFor,
  type Plan,
  planFromMemory,
  planWithModel,
  planWithoutModel,
  undecided,
  undoRun,
} from "../tidy/index.ts";
import type { Reporter } from "./jobs.ts";
import { connect } from "./models.ts";
import type { Site } from "./site.ts";

export async function makePlan(site: Site, folder: Folder, job: Reporter): Promise<Plan> {
  const plan = await firstPlan(folder, site.choice, true, job);
  const memory = memoryFor(site.options.work, site.choice);
  planFromMemory(plan, memory);
  if (plan.items.length === 0) job.notify("In questa cartella non c'è niente da riordinare.");
  if (undecided(plan).length === 0) return plan;
  const faults = await faultIn(async () => {
    const connection = await connect(site, job, site.choice);
    if (!connection) {
      planWithoutModel(plan);
      return job.notify("Non trovo un modello: ho usato solo le regole.");
    }
    const { model } = connection;
    await withLog(
      { comando: "riordina", versione: "modello", model },
      { ...site.workspace, signal: job.signal },
      async (run) => {
        logSettled(plan, run.emit);
        await planWithModel(plan, run.runtime(model), memory, job.onProgress);
        return 0;
      },
    ).finally(connection.close);
  });
  for (const fault of faults) job.notify(fault);
  return plan;
}

export async function applyPlan(
  { workspace: { emit } }: Site,
  folder: Folder,
  moves: Move[],
  job: Reporter,
): Promise<void> {
  emit(approval(`il piano per ${moves.length} file`, true, "persona"));
  const { applied, faults } = await carryOut(folder, moves, emit, job);
  const unmoved = [...applied.skipped, ...applied.failed].map(
    ({ file, reason }) => `Non ho spostato «${file}»: ${reason}.`,
  );
  for (const note of [`File spostati: ${applied.moved.length}.`, ...unmoved, ...faults]) job.notify(note);
}

export async function undoPlan(folder: Folder, job: Reporter): Promise<void> {
  const { undone, notes, faults } = await undoRun(folder, job);
  const outcome = undone
    ? `File riportati al loro posto: ${undone.restored.length}.`
    : "Non c'è nessun riordino da annullare.";
  for (const note of [outcome, ...notes, ...faults]) job.notify(note);
}
