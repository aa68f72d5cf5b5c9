// The process that loads a student's file and runs a lab's checks on it. `check.ts` starts it.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import type { Model } from "../model/types.ts";
import type { LabResult } from "./lab-result.ts";

export interface Job {
  checks: string;
  file: string;
  /** A model to try the work on, once every check has passed. */
  live?: { server: string; model: string; remote: boolean } | undefined;
}

export type News = { started: string } | LabResult;

/** What a lab's `controllo.ts` exports. A check fails by throwing. */
interface Checks {
  checks: Record<string, (work: unknown) => unknown>;
  live?(work: unknown, model: Model): Promise<string>;
}

const job: Job = JSON.parse(process.argv[2] as string);
const send = (news: News): Promise<unknown> => new Promise((resolve) => process.send?.(news, resolve));

/** The slips of someone who writes Italian all day. */
const SLIPS: [RegExp, string][] = [
  [/[“”‘’]/, 'Nel codice le virgolette sono dritte, così: ". In TextEdit spegni «Virgolette smart».'],
  [/\d,\d/, "Nel codice i decimali si scrivono con il punto: 0.15."],
  [/[×÷]|\w : \d/, "Nel codice si moltiplica con * e si divide con /."],
];

function explain(error: unknown): string {
  if (error instanceof Error && error.name === "Complaint") return error.message;
  const { message, stack = "" } = error instanceof Error ? error : new Error(String(error));
  const line = new RegExp(`${basename(job.file, ".mts")}\\.m?ts:(\\d+)`).exec(stack)?.[1];
  const cause = message.split("ERROR: ")[1]?.split("\n")[0] ?? message;
  if (!line) return `Il tuo codice si ferma con un errore: ${cause}`;
  const text = readFileSync(job.file, "utf8").split("\n")[Number(line) - 1] ?? "";
  const advice = SLIPS.flatMap(([slip, remedy]) => (slip.test(text) ? remedy : []));
  return [`Il tuo codice si ferma con un errore alla riga ${line}: ${cause}`, text, ...advice].join("\n");
}

async function attempt(titolo: string, step: () => unknown): Promise<boolean> {
  await send({ started: titolo });
  const result = await Promise.resolve()
    .then(step)
    .then(
      (said) => ({ titolo, superato: true, messaggio: typeof said === "string" ? said : undefined }),
      (error) => ({ titolo, superato: false, messaggio: explain(error) }),
    );
  await send(result);
  return result.superato;
}

async function tryLive({ live }: Checks, work: unknown, choice: NonNullable<Job["live"]>): Promise<string> {
  if (!live) return "Questo laboratorio non usa un modello.";
  const { connectModel } = await import("../model/open.ts");
  return live(work, (await connectModel(choice)).model);
}

const lab: Checks = await import(pathToFileURL(job.checks).href);
let work: unknown;
let passed = await attempt("Caricamento del file", async () => {
  work = await import(pathToFileURL(job.file).href);
});
// One fault at a time: a later check often fails only because an earlier one does.
for (const [title, check] of Object.entries(lab.checks)) passed &&= await attempt(title, () => check(work));
const { live } = job;
if (passed && live) await attempt(`Dal vivo, con ${live.model}`, () => tryLive(lab, work, live));
process.exit();
