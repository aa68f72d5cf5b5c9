import { join } from "node:path";
import { NO_MEMORY } from "../../agent/memory.ts";
import type { Workspace } from "../../agent/run.ts";
import type { Runtime } from "../../agent/task.ts";
import { readDocuments } from "../../documents/read.ts";
import { type Document, isReadable, label } from "../../documents/types.ts";
import { approval } from "../../log/write.ts";
import type { Scored } from "../../measure/known.ts";
import { approve } from "../archive/approve.ts";
import { outputFolder } from "../archive/archive.ts";
import { readPapers } from "../read-papers.ts";
import { writeFreeNote } from "../versions/free-note.ts";
import { isExperiment, type Reader, type Version } from "../versions/read.ts";
import type { Exam } from "./answers.ts";

export function noteFolder(work: string): string {
  return join(outputFolder(work), "esperimenti");
}

/** Another agent that finds the expiry and the deadline, such as a student's own. */
export interface Outsider {
  /** Changes whenever the agent does. */
  source: string;
  read(document: Document, runtime: Runtime, folder: string): Promise<Scored | undefined>;
}

/** The version under which an outsider is measured. */
export const OUTSIDER = "tuo-agente";

async function documentsIn({ files }: Exam, signal: AbortSignal): Promise<Document[]> {
  const parts = [];
  for (const listed of files) parts.push(...(await readDocuments(listed, signal)));
  return parts.filter(isReadable);
}

export async function tryOutsider(
  exam: Exam,
  outsider: Outsider,
  runtime: Runtime,
  { work, emit, signal }: Workspace,
): Promise<void> {
  for (const document of await documentsIn(exam, signal)) {
    const file = label(document);
    emit({ tipo: "documento", file, tentativo: 1 });
    const dati = await outsider.read(document, runtime, work);
    if (!dati) continue;
    const esito = `scadenza ${dati.scadenza}, disdetta ${dati.disdetta_entro ? `entro ${dati.disdetta_entro}` : "non necessaria"}`;
    emit({ tipo: "lettura", file, esito, dati, dubbi: [] });
    emit({ tipo: "scrittura", file: [join("prove", "mie-scadenze.jsonl")] });
  }
}

/** The deadline agent with a gate that always says yes, and no memory of earlier answers. */
export async function tryOnce(
  exam: Exam,
  version: Version,
  runtime: Runtime | undefined,
  workspace: Workspace,
): Promise<void> {
  if (runtime && isExperiment(version)) {
    const documents = await documentsIn(exam, workspace.signal);
    const gate = async (): Promise<boolean> => {
      workspace.emit(approval("la nota", true, "automatico"));
      return true;
    };
    const folder = noteFolder(workspace.work);
    await writeFreeNote(documents, version === "con-strumento", folder, { ...runtime, gate });
    return;
  }
  const byModel = runtime && (version === "guidata" || version === "divisa");
  const reader: Reader = byModel ? { version, runtime, memory: NO_MEMORY } : { version: "regole" };
  const papers = await readPapers(exam.files, reader, workspace);
  const read = papers.filter((paper) => !paper.problem && !paper.failed && !paper.duplicateOf);
  if (read.length > 0) await approve(read, "automatico", workspace);
}
