// What the checks of the student's agent share: a model behind the `openai` client, and a folder to write in.
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { answerAsOpenAi, type Model } from "agente-locale";
import { calling, need } from "../attrezzi.ts";
import type * as Solution from "./soluzione.ts";

export type Work = typeof Solution;

let current: Model;
// A client keeps the `fetch` that it finds when it is made, and the checks are loaded before the student's file.
globalThis.fetch = async (_, init) => answerAsOpenAi(String(init?.body), current.chat);

/** From now on, this model answers whatever the student's client asks. */
export function behindClient<Chosen extends Model>(model: Chosen): Chosen {
  current = model;
  return model;
}

const home = mkdtempSync(join(tmpdir(), "agente-lab-"));
process.chdir(home);
process.on("exit", () => rmSync(home, { recursive: true, force: true }));

export const LOG = "prove/registri/mio-agente.txt";
export const WRITTEN = "prove/mie-scadenze.jsonl";

export function linesOf(path: string): Record<string, unknown>[] {
  const lines = existsSync(path) ? readFileSync(path, "utf8").trim().split("\n") : [];
  return lines.map((line) => {
    try {
      return JSON.parse(line);
    } catch {
      return need(false, `In ${path} ogni riga deve essere un solo oggetto JSON, e finire con un a capo.`);
    }
  });
}

export const CLAUSE = "Il contratto scade il 31 gennaio 2027, salvo disdetta con 60 (sessanta) giorni di preavviso.";

export const delivering = (scadenza: string, giorni_preavviso: number | null): ReturnType<typeof calling> =>
  calling("scrivi_scadenze", { scadenza, giorni_preavviso });

export interface Ran {
  ending: string;
  written: Record<string, unknown>[];
  /** What the person saw at the gate, each time. */
  shown: string[];
}

/** Runs the agent on a text, in an empty folder. If it has a gate by now, the person answers `answer`. */
export async function runOn(work: Work, text: string, model: Model, answer = "s"): Promise<Ran> {
  rmSync("prove", { recursive: true, force: true });
  behindClient(model);
  const shown: string[] = [];
  if (work.person)
    work.person.ask = async (question) => {
      shown.push(question);
      return answer;
    };
  return { ending: await work.agent("prova.txt", text), written: linesOf(WRITTEN), shown };
}
