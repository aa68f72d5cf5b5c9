import { existsSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { recordedLogs } from "../course/index.ts";
import { UserError } from "../errors.ts";
import { eventsOf, listLogs, readLog } from "../log/read.ts";
import { narrate, summary } from "../log/story.ts";
import { logFolder, withPractice } from "../log/write.ts";
import { confirm } from "./ask.ts";
import type { CommonOptions } from "./options.ts";
import { canAsk, command, print, printJson, printWrapped, shortPath, tell } from "./terminal.ts";

interface Options extends CommonOptions {
  elenco?: boolean;
  esempi?: boolean;
  completo?: boolean;
  cancella?: boolean;
}

/** What else in `registri/` quotes contracts: remembered readings, drafts, measurements, and a student's agent's log. */
const QUOTING = ["letture", "bozze", "misure", "mio-agente.txt"];

async function erase(file: string | undefined, options: Options): Promise<number> {
  // Only a log may be erased by name: this throws for any other file.
  if (file) readLog(file);
  const quoting = (work: string): string[] => [
    ...listLogs(work),
    ...QUOTING.map((name) => join(logFolder(work), name)).filter(existsSync),
  ];
  const paths = file ? [file] : withPractice(options.lavoro).flatMap(quoting);
  const question = file ? `Cancello ${file}?` : "Cancello registri, letture ricordate e misure, anche in prove/?";
  if (paths.length > 0 && canAsk() && !options.json && !(await confirm(question))) return 0;
  for (const path of paths) rmSync(path, { recursive: true });
  if (options.json) printJson({ cancellati: paths });
  else if (paths.length === 0) print("Non c'è niente da cancellare.");
  else print(file ? "Cancellato." : "Cancellato. Restano le cartelle uscita/, con le frasi che hai approvato.");
  return 0;
}

function list(options: Options): number {
  const logs = listLogs(options.lavoro).map((path) => {
    try {
      const [start] = eventsOf(readLog(path).events, "avvio");
      return { file: relative(".", path), versione: start?.versione, modello: start?.modello };
    } catch {
      return { file: relative(".", path), versione: "illeggibile", modello: null };
    }
  });
  if (options.json) printJson({ registri: logs });
  else if (logs.length === 0) print("Non ci sono registri.");
  else for (const { file, versione, modello } of logs) print(`${file}  ${versione}  ${modello ?? ""}`.trimEnd());
  return 0;
}

function listRecorded({ json }: Options): number {
  const logs = [...recordedLogs()].map(([nome, file]) => {
    const [start] = eventsOf(readLog(file).events, "avvio");
    return { nome, file, modello: start?.modello, origine: start?.origine ?? "" };
  });
  if (json) printJson({ registri: logs });
  for (const { nome, origine } of json ? [] : logs) {
    print([{ text: command(`registro ${nome}`), style: "cyan" }]);
    printWrapped(origine, "    ");
  }
  return 0;
}

export async function run(file: string | undefined, options: Options): Promise<number> {
  const named = file && !existsSync(file) ? listLogs(options.lavoro).find((path) => path.endsWith(file)) : undefined;
  if (options.cancella) return erase(named ?? file, options);
  if (options.elenco) return list(options);
  if (options.esempi) return listRecorded(options);

  const path = recordedLogs().get(file ?? "") ?? named ?? file ?? listLogs(options.lavoro).at(-1);
  if (!path)
    throw new UserError(`Non c'è ancora un registro: ne nasce uno ogni volta che usi «${command("scadenze")}».`);
  const { events, damaged } = readLog(path);
  if (damaged.length > 0) tell(`Righe danneggiate, che salto: ${damaged.join(", ")}.`);
  if (options.json) {
    printJson({ file: path, eventi: events });
    return 0;
  }

  print([{ text: `Registro ${shortPath(path)}`, style: "bold" }]);
  print([{ text: "A sinistra c'è il numero della riga nel file.\n", style: "dim" }]);
  for (const event of events) {
    const text = narrate(event, options.completo);
    const margin = `${String(event.riga).padStart(4)}  `;
    if (text && options.completo) print(margin + text.replaceAll("\n", "\n      "));
    else if (text) printWrapped(text, margin);
  }
  print(`\n${summary(events).join("\n")}`);
  return 0;
}
