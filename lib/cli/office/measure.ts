import { approval } from "../../log/write.ts";
import type { Model } from "../../model/types.ts";
import { EXAM_DAY, INSTRUCTIONS, LIMITS, markExam, REQUESTS, runOfficeTrial } from "../../office/index.ts";
import { type MeasureOptions, measure } from "../measuring/run.ts";
import { showProgress } from "../terminal.ts";

/** `ufficio --misura`: the everyday requests, on a sample office of their own. */
export function measureOffice(options: MeasureOptions & { chiamate?: number }, requests = REQUESTS): Promise<number> {
  const { chiamate: calls = LIMITS.calls, prove: trials = 1 } = options;
  const names = Object.keys(requests);
  const onRequest = (name: string): void => showProgress(names.indexOf(name), names.length, name);
  return measure(
    {
      command: "ufficio",
      title: `Ufficio: ${names.length} messaggi, ${trials} ${trials === 1 ? "prova" : "prove"}`,
      noun: "messaggi",
      fingerprint: [requests, INSTRUCTIONS, calls],
      models: [options.modello],
      versions: ["assistente"],
      trials,
      run(_version, model, run) {
        const gate = async (tool: string): Promise<boolean> => {
          run.emit(approval(tool, true, "automatico"));
          return true;
        };
        return runOfficeTrial(run.work, calls, run.runtime(model as Model, gate), onRequest, requests);
      },
      mark: (events, folder) => markExam(events, folder, requests),
    },
    { passi: LIMITS.replies, tempo: LIMITS.seconds, ...options, oggi: EXAM_DAY },
  );
}
