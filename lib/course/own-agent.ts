// Runs the student's agent on a document, as the program that it is.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { type Runtime, throwIfFatal } from "../agent/task.ts";
import { type Document, label } from "../documents/types.ts";
import { UserError } from "../errors.ts";
import { isStored, parseJson, readText, writeWhole } from "../store.ts";
import { lastLessonIn } from "./agent-file.ts";
import { loaders } from "./check.ts";
import { agentFile } from "./labs.ts";
import { openRelay } from "./relay.ts";

/** The lesson whose part makes the file a program. */
export const FIRST_RUNNABLE = 4;

const Row = z.object({ scadenza: z.string().nullable(), disdetta_entro: z.string().nullable() });
type Row = z.infer<typeof Row>;

export interface OwnAgent {
  source: string;
  /**
   * Resolves to the dates that the agent wrote, if any. It works in `folder`. With `watched`, it has the terminal and
   * a person answers its gate. Otherwise the answer is always yes.
   */
  read(document: Document, runtime: Runtime, folder: string, watched?: boolean): Promise<Row | undefined>;
}

function rowsIn(path: string): (Row | undefined)[] {
  const lines = isStored(path) ? readText(path).trim().split("\n") : [];
  return lines.map((line) => Row.safeParse(parseJson(line)).data);
}

/** Resolves to the program's error, if it ended in one. */
async function runProgram(
  words: string[],
  cwd: string,
  server: string,
  runtime: Runtime,
  watched: boolean,
): Promise<string | undefined> {
  const child = spawn(process.execPath, [...loaders(), ...words], {
    cwd,
    env: { ...process.env, AGENTE_SERVER: server, AGENTE_MODELLO: runtime.model.name },
    stdio: watched ? ["inherit", "inherit", "pipe"] : ["pipe", "ignore", "pipe"],
    // Past the model's own time limit, only a loop that never ends is still running.
    timeout: watched ? undefined : (runtime.settings.secondi + 20) * 1000,
  });
  const stop = (): void => void child.kill("SIGKILL");
  runtime.signal.addEventListener("abort", stop);
  child.stdin?.on("error", () => {}).end("s\n");
  let said = "";
  child.stderr?.setEncoding("utf8").on("data", (text: string) => {
    said = (said + text).slice(0, 4000);
  });
  const [status] = await once(child, "close");
  runtime.signal.removeEventListener("abort", stop);
  runtime.signal.throwIfAborted();
  if (status === null) return "Il tuo codice non arriva alla fine.";
  return status === 0
    ? undefined
    : `Il tuo codice si ferma con un errore: ${/ERROR: .*/.exec(said) ?? /^\w*Error\b.*/m.exec(said) ?? status}`;
}

export function ownAgent(work: string): OwnAgent {
  const file = agentFile(work);
  const source = isStored(file) ? readText(file) : "";
  if (lastLessonIn(source) < FIRST_RUNNABLE)
    throw new UserError(`Il tuo agente sa leggere un contratto dal lab ${FIRST_RUNNABLE} in poi: fai prima quello.`);
  return {
    source,
    async read(document, runtime, folder, watched = false) {
      // The agent reads plain text, whatever the document's format.
      const copy = `${label(document)
        .replace(/[^\p{L}\d.]+/gu, "-")
        .slice(-80)
        .replace(/^[-.]+|\.txt$/g, "")}.txt`;
      const [input, output] = [join("prove", "documenti", copy), resolve(folder, "prove", "mie-scadenze.jsonl")];
      writeWhole(resolve(folder, input), document.text);
      const before = rowsIn(output).length;
      const relay = await openRelay(runtime);
      const crash = await runProgram([file, input], folder, relay.address, runtime, watched).finally(() => {
        relay.close();
        rmSync(resolve(folder, input), { force: true });
      });
      const row = rowsIn(output).slice(before).at(-1);
      const stopped = relay.stopped() ?? { ending: "non_scritto", detail: crash };
      runtime.emit({
        tipo: "fine_ciclo",
        esito: row ? "completato" : stopped.ending,
        dettaglio: row ? undefined : stopped.detail,
      });
      throwIfFatal(stopped);
      return row;
    },
  };
}
