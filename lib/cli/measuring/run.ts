import { runMeasurement } from "../../measure/measure.ts";
import type { Host, Plan, TrialSettings } from "../../measure/plan.ts";
import { needModel } from "../connect.ts";
import { todayFor } from "../logged.ts";
import type { CommonOptions } from "../options.ts";
import { clearProgress, showProgress, tell } from "../terminal.ts";
import { showReport } from "./show.ts";

export interface MeasureOptions extends CommonOptions, Omit<TrialSettings, "server"> {
  prove?: number;
  agente?: boolean;
}

/** Measures a plan in the terminal, and resolves to the exit status. */
export async function measure(plan: Plan, options: MeasureOptions): Promise<number> {
  const host: Host = {
    work: options.lavoro,
    today: todayFor(options),
    signal: options.signal,
    remote: Boolean(options.remoto),
    connect: (modello) => needModel({ ...options, modello }),
    notify: tell,
    onProgress: (done, total, label) => (process.stderr.isTTY ? showProgress(done, total, label) : tell(label)),
  };
  const { report, page, failed } = await runMeasurement(plan, options, host).finally(clearProgress);
  showReport(report, page, options);
  return failed ? 1 : 0;
}
