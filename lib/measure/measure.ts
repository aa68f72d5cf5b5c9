import { createHash } from "node:crypto";
import { cpus, totalmem } from "node:os";
import { basename, join } from "node:path";
import { writeWhole } from "../store.ts";
import type { Host, Plan, TrialSettings } from "./plan.ts";
import { pageOf, type Report } from "./report.ts";
import { runAll, type Series } from "./schedule.ts";
import { type Cell, summarise } from "./summary.ts";
import {
  isFinished,
  type Measurement,
  openMeasurement,
  resultOf,
  saveMeasurement,
  startOf,
  type Trial,
  type TrialResult,
  trialsOf,
} from "./trials.ts";
import { verdictOf } from "./verdict.ts";

export interface Measured {
  report: Report;
  /** Where the report's page was written. */
  page: string;
  /** Wrong answers are what a measurement is for. It fails only if some server never answered. */
  failed: boolean;
}

async function cellOf({ key, asked, version, trials }: Series, plan: Plan, { state }: Measurement): Promise<Cell> {
  const start = startOf(trials[0] as Trial);
  const prove = [];
  for (const trial of trials) prove.push(await resultOf(trial, plan));
  const name = start.modello ? (asked ?? start.modello) : null;
  return {
    modello: name && (name.endsWith(".gguf") ? basename(name, ".gguf") : name),
    versione: version,
    server: start.server ? `${start.modello} su ${start.server.kind}` : null,
    memoria: state.memoria[key] ?? null,
    prove,
  };
}

function conditionsOf(
  { temperatura = 0.2, senzaRecupero }: TrialSettings,
  { state }: Measurement,
  rows: Cell[],
): string {
  const machine = `${cpus()[0]?.model.trim()}, ${cpus().length} core, ${Math.round(totalmem() / 2 ** 30)} GB`;
  if (!rows.some(({ modello }) => modello)) return `${machine}. Nessun modello.`;
  const help = senzaRecupero ? "senza" : "con";
  return `${machine}. Temperatura ${temperatura.toLocaleString("it")}, ${help} il recupero. Per ripetere le stesse prove: --seme ${state.seme}. Il cancello dice sempre sì.`;
}

/** Runs a plan's trials, or those that an interrupted run left, then writes the report. */
export async function runMeasurement(plan: Plan, settings: TrialSettings, host: Host): Promise<Measured> {
  const { server, passi, tempo, temperatura, seme, senzaRecupero } = settings;
  const identity = JSON.stringify([plan, server, passi, tempo, temperatura, seme, senzaRecupero]);
  const measurement = openMeasurement(host.work, createHash("sha256").update(identity).digest("hex"), seme);
  const series = (key: string, asked: string | undefined, version: string, count: number): Series => ({
    key,
    asked,
    version,
    trials: trialsOf(measurement, key, count),
  });
  const all = [
    ...plan.models.flatMap((asked, i) =>
      plan.versions.map((version) =>
        series(`${i + 1}-${basename(asked ?? "modello")}-${version}`, asked, version, plan.trials),
      ),
    ),
    ...(plan.baseline
      ? [series(plan.baseline, undefined, plan.baseline, plan.versions.length > 0 ? 1 : plan.trials)]
      : []),
  ];
  try {
    await runAll(all, plan, measurement, settings, host);
  } catch (error) {
    const begun = all.some(({ version, trials }) => version !== plan.baseline && trials.some(isFinished));
    if (begun) host.notify("Le prove finite restano: ripeti lo stesso comando per riprendere da qui.");
    throw error;
  }

  const righe = [];
  for (const one of all) righe.push(summarise(await cellOf(one, plan, measurement)));
  const report: Report = {
    formato: 1,
    titolo: plan.title,
    casi: plan.noun,
    condizioni: conditionsOf(settings, measurement, righe),
    verdetto: verdictOf(righe, plan.noun),
    righe,
    dettaglio: plan.details?.(righe),
  };
  const page = join(measurement.folder, "rapporto.html");
  writeWhole(page, pageOf(report));
  writeWhole(join(measurement.folder, "rapporto.json"), `${JSON.stringify(report, null, 2)}\n`);
  saveMeasurement({ ...measurement, state: { ...measurement.state, finita: true } });
  const unserved = ({ voti }: TrialResult): boolean => voti.every((mark) => mark.diagnosi === "errore_server");
  return { report, page, failed: righe.some(({ prove }) => prove.every(unserved)) };
}
