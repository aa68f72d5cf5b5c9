import { ownAgent } from "../../course/index.ts";
import { folderNamed, OUTSIDER } from "../../deadlines/index.ts";
import { listFiles } from "../../documents/list.ts";
import { readDocuments } from "../../documents/read.ts";
import { isReadable, label } from "../../documents/types.ts";
import { UserError } from "../../errors.ts";
import { oneLine } from "../../text/one-line.ts";
import { needModel } from "../connect.ts";
import { logged } from "../logged.ts";
import { narrating } from "../narrating.ts";
import type { CommonOptions } from "../options.ts";
import { print, printWrapped, tell } from "../terminal.ts";

/** Runs the student's agent in this terminal, on their document or on a sample. */
export async function tryOwnAgent(options: CommonOptions & { documento?: string }): Promise<void> {
  const agent = ownAgent(options.lavoro);
  const [listed, ...others] = listFiles([folderNamed(options.documento ?? "esempi/pulizie.txt")]);
  if (!listed || others.length > 0) throw new UserError("Dopo --documento scrivi il nome di un solo file.");
  const parts = await readDocuments(listed, options.signal);
  const { model, close } = await needModel(options);
  await logged({ comando: "lab", versione: OUTSIDER, model }, options, async (run) => {
    for (const part of parts) {
      if (!isReadable(part)) throw new UserError(`«${oneLine(label(part))}» è illeggibile. ${part.problem}`);
      tell(`\nDal vivo, con ${model.name}: il tuo agente legge ${oneLine(label(part))}.`);
      const narrated = narrating(run.emit);
      const emit: typeof narrated = (event) => {
        narrated(event);
        if (event.tipo === "fine_ciclo" && event.esito !== "completato")
          printWrapped(`Non è stato scritto niente. ${event.dettaglio ?? ""}`);
      };
      const row = await agent.read(part, run.runtime(model, undefined, emit), run.work, true);
      if (row) print(`In prove/mie-scadenze.jsonl: ${JSON.stringify(row)}`);
    }
    return 0;
  }).finally(close);
}
