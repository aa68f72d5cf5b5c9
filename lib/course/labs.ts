import { existsSync, readdirSync, renameSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { shipped } from "../shipped.ts";
import { isStored, readText, writeWhole } from "../store.ts";
import { grownTo, restartedAt, type Stage } from "./agent-file.ts";
import { courseFolder } from "./progress.ts";
import { Blank, sheetOf } from "./worksheet.ts";

const Described = z.object({ titolo: z.string(), consegna: z.array(z.string()) });

const Manifest = z.discriminatedUnion("tipo", [
  Described.extend({
    tipo: z.literal("codice"),
    /** From a nudge to nearly the answer. */
    suggerimenti: z.array(z.string()).min(2),
    /** The check at which the starting code is meant to stop. */
    inciampo: z.string(),
  }),
  Described.extend({ tipo: z.literal("scheda"), domande: z.array(Blank).min(4) }),
]);

export type Lab = z.infer<typeof Manifest> & {
  lesson: number;
  name: string;
  folder: string;
  /** It adds a part to the student's agent. Any other lab has a file of its own. */
  grows: boolean;
};

/** A lab is a folder of `labs/` whose name starts with its lesson's number. */
export function labs(): Lab[] {
  const names = readdirSync(shipped("labs")).filter((name) => /^\d+-/.test(name));
  return names.map((name) => {
    const folder = shipped("labs", name);
    const manifest = Manifest.parse(JSON.parse(readText(join(folder, "lab.json"))));
    return { ...manifest, lesson: Number.parseInt(name, 10), name, folder, grows: name.endsWith("-agente") };
  });
}

/** Where a lesson has two coding labs, the agent's comes first, unless the student in `work` has begun the other. */
export function labOf(lesson: number, kind: Lab["tipo"], work?: string): Lab {
  const all = labs().filter((lab) => lab.lesson === lesson && lab.tipo === kind);
  const begun = all.find((lab) => work !== undefined && !lab.grows && isStored(ownFile(lab, work)));
  return (begun ?? all.find(({ grows }) => grows) ?? all[0]) as Lab;
}

export function textOf(lab: Lab, stage: Stage): string {
  if (lab.grows) return grownTo(lab.lesson, undefined, stage);
  if (lab.tipo === "codice") return readText(join(lab.folder, `${stage}.ts`));
  return sheetOf(lab.titolo, lab.domande, stage === "soluzione" ? lab.domande.map(({ risposte }) => risposte[0]) : []);
}

/** `.mts` is TypeScript that is an ES module in any folder. */
export function agentFile(work: string, suffix = ""): string {
  return resolve(courseFolder(work), `agente${suffix}.mts`);
}

/** The student's copy. */
export function ownFile(lab: Lab, work: string, suffix = ""): string {
  if (lab.grows) return agentFile(work, suffix);
  return resolve(courseFolder(work), `${lab.name}${suffix}.${lab.tipo === "codice" ? "mts" : "txt"}`);
}

/** Gives the student their copy, or adds the lab's part to it, unless they have it. Returns whether it is new. */
export function begin(lab: Lab, work: string): boolean {
  const path = ownFile(lab, work);
  const own = isStored(path) ? readText(path) : undefined;
  const text = lab.grows ? grownTo(lab.lesson, own) : (own ?? textOf(lab, "inizio"));
  if (text !== own) writeWhole(path, text);
  return text !== own;
}

/** Starts again. Returns where the earlier work is kept, or null if there was none. */
export function reset(lab: Lab, work: string): string | null {
  begin(lab, work);
  const path = ownFile(lab, work);
  const own = readText(path);
  const text = lab.grows ? restartedAt(lab.lesson, own) : textOf(lab, "inizio");
  if (text === own) return null;
  let n = 1;
  while (existsSync(ownFile(lab, work, `.copia-${n}`))) n++;
  const copy = ownFile(lab, work, `.copia-${n}`);
  renameSync(path, copy);
  writeWhole(path, text);
  return copy;
}
