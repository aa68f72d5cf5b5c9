import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { LabResult } from "./lab-result.ts";
import type { Lab } from "./labs.ts";
import type { Job, News } from "./runner.ts";

/** A check takes milliseconds. This only stops a loop that never ends. */
const PATIENCE_MS = 20_000;
/** How much of what the student's code prints is kept. */
const OUTPUT = 4000;

/** A module of this folder, as source or as built. */
const sibling = (name: string): string => import.meta.url.replace(/check(?=\.[jt]s$)/, name);

/** The flags with which Node can load a student's file. */
export const loaders = (): string[] => ["--import", import.meta.resolve("tsx"), "--import", sibling("packages")];

export interface Checked {
  results: LabResult[];
  /** What the student's code printed. */
  output: string;
}

/** Runs a lab's checks on a file, in a process of its own: the student's code may crash, or never return. */
export async function checkCode(
  lab: Lab,
  file: string,
  signal: AbortSignal,
  { live, patience = PATIENCE_MS }: Pick<Job, "live"> & { patience?: number } = {},
): Promise<Checked> {
  const job: Job = { checks: join(lab.folder, "controllo.ts"), file, live };
  const child = fork(fileURLToPath(sibling("runner")), [JSON.stringify(job)], { execArgv: loaders(), silent: true });
  const checked: Checked = { results: [], output: "" };
  for (const stream of [child.stdout, child.stderr])
    stream?.setEncoding("utf8").on("data", (text: string) => {
      checked.output = (checked.output + text).slice(0, OUTPUT);
    });

  const stop = (): void => void child.kill("SIGKILL");
  let running: string | null = "Il controllo parte";
  let timer: NodeJS.Timeout | undefined;
  child.on("message", (news: News) => {
    clearTimeout(timer);
    running = "started" in news ? news.started : null;
    if (!("started" in news)) checked.results.push(news);
    else if (!live) timer = setTimeout(stop, patience);
  });
  signal.addEventListener("abort", stop);
  await once(child, "close");
  clearTimeout(timer);
  signal.removeEventListener("abort", stop);
  signal.throwIfAborted();

  const messaggio = "Il tuo codice non arriva alla fine: cerca un ciclo che non termina, o un'attesa senza risposta.";
  if (running) checked.results.push({ titolo: running, superato: false, messaggio });
  return checked;
}
