import type { Run } from "../../agent/run.ts";
import { costOf, readLog } from "../../log/read.ts";
import { approval } from "../../log/write.ts";
import type { Folder } from "../../tidy/index.ts";
import {
  type Applied,
  carryOut,
  faultIn,
  firstPlan,
  logSettled,
  memoryFor,
  movesOf,
  type Plan,
  planFromMemory,
  planWithModel,
  planWithoutModel,
  undecided,
} from "../../tidy/index.ts";
import { type Connection, connect, wanted } from "../connect.ts";
import { logged } from "../logged.ts";
import { canAsk, clearProgress, command, showProgress, tell } from "../terminal.ts";
import { passGate } from "./gate.ts";
import type { Options } from "./options.ts";
import { type Result, showResult } from "./show.ts";

export const onProgress = (done: number, total: number, file: string): void =>
  showProgress(done, total, `${done + 1} di ${total} · ${file}`);

function told(faults: string[]): string[] {
  for (const fault of faults) tell(fault);
  return faults;
}

/** Past the gate, or with `--si`, the moves. Undefined when nothing was approved. */
async function decide(
  folder: Folder,
  plan: Plan,
  run: Run,
  options: Options,
  faults: string[],
): Promise<Applied | undefined> {
  const approved = options.si || (await passGate(plan, run));
  const moves = movesOf(plan);
  if (moves.length === 0) return undefined;
  run.emit(approval(`il piano per ${moves.length} file`, approved, options.si ? "automatico" : "persona"));
  if (!approved) return undefined;
  const done = await carryOut(folder, moves, run.emit, { signal: run.signal, onProgress });
  faults.push(...told(done.faults));
  return done.applied;
}

export async function tidy(folder: Folder, options: Options, again: string): Promise<number> {
  const asks = !options.si && !options.json && canAsk();
  const preview = !options.si && !asks;
  const watch = { signal: options.signal, onProgress, quietMinutes: options.fermiDa };
  const plan = await firstPlan(folder, wanted(options), !preview, watch).finally(clearProgress);
  const faults: string[] = [];
  const result: Result = { plan, preview, faults, model: null, cost: costOf([]), applied: undefined };
  // An idle run ends here: no server, no token, and no log to pile up by the hour.
  if (plan.items.length === 0) return showResult(result, options, again);

  const memory = memoryFor(options.lavoro, wanted(options));
  const remembered = options.rileggi || options.senzaModello ? [] : planFromMemory(plan, memory);
  let connection = null as Connection | null;
  if (undecided(plan).length > 0 && !options.senzaModello) {
    faults.push(...told(await faultIn(async () => (connection = await connect(options)))));
    if (!connection && faults.length === 0)
      tell(`Non trovo un modello: uso solo le regole. Per averne uno: ${command("prepara")}`);
  }
  if (!connection && faults.length === 0) planWithoutModel(plan);
  const model = connection?.model;
  if (model) tell(`Chiedo a ${model.name} su ${model.server.kind}. File da leggere: ${undecided(plan).length}.`);

  const about = { comando: "riordina", versione: model || remembered.length > 0 ? "modello" : "regole", model };
  try {
    return await logged(about, options, async (run) => {
      for (const { file } of remembered) run.emit({ tipo: "documento", file, tentativo: 1, ricordato: true });
      logSettled(plan, run.emit);
      if (model) faults.push(...told(await faultIn(() => planWithModel(plan, run.runtime(model), memory, onProgress))));
      // The model's memory is not held while a person reads the plan.
      await connection?.close();
      connection = null;
      const applied = preview ? undefined : await decide(folder, plan, run, options, faults);
      const cost = costOf(readLog(run.logPath).events);
      return showResult({ ...result, applied, cost, model: model?.name ?? null }, options, again);
    });
  } finally {
    clearProgress();
    await connection?.close();
  }
}
