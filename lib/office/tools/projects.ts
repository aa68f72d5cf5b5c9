import { z } from "zod";
import { type Tool, ToolError } from "../../agent/tool.ts";
import { added, edited } from "../changes.ts";
import { learnFrom } from "../deviations.ts";
import { procedureNamed, projectNamed, sameName } from "../names.ts";
import { nextId, type Office } from "../rows.ts";
import { taskFor } from "../variants.ts";
import { line, NAME, type OfficeTurn, optional, writing } from "./define.ts";

function checkFree({ progetti }: Office, name: string, ownId?: number): void {
  const taken = progetti.find(({ id, nome }) => id !== ownId && sameName(nome, name));
  if (taken) throw new ToolError(`il progetto «${taken.nome}» esiste già, ed è ${taken.stato}.`);
}

export function addProject(turn: OfficeTurn): Tool {
  const input = z.object({ nome: NAME, procedura: optional(NAME) });
  return writing(turn, { name: "crea_progetto", description: "Crea un progetto.", input }, (given, office) => {
    checkFree(office, given.nome);
    const procedure = given.procedura ? procedureNamed(office, given.procedura) : undefined;
    const [id, passi] = [nextId(office.progetti), procedure?.passi ?? []];
    return [
      added("progetti", { id, nome: given.nome, stato: "aperto", procedura: procedure?.id ?? null, passi }),
      ...passi.map((step, index) => added("voci", taskFor(step, nextId(office.voci) + index, id))),
    ];
  });
}

export function changeProject(turn: OfficeTurn): Tool {
  const input = z.object({ progetto: NAME, stato: optional(z.enum(["chiuso", "aperto"])), nuovo_nome: optional(NAME) });
  const description = "Chiude, riapre o rinomina un progetto.";
  return writing(turn, { name: "aggiorna_progetto", description, input }, (given, office) => {
    const project = projectNamed(office, given.progetto);
    const fields = { stato: given.stato ?? project.stato, nome: given.nuovo_nome ?? project.nome };
    checkFree(office, fields.nome, project.id);
    const closes = project.stato === "aperto" && fields.stato === "chiuso";
    return [...edited("progetti", project, fields), ...(closes ? learnFrom(office, project) : [])];
  });
}

export function writeProcedure(turn: OfficeTurn): Tool {
  const input = z.object({ nome: NAME, passi: z.array(line(200)).min(1, "manca").max(40, "al massimo 40") });
  const description = "Crea una procedura: i passi, in ordine, da cui partiranno dei progetti.";
  return writing(turn, { name: "crea_procedura", description, input }, ({ nome, passi }, office) => {
    const twice = passi.find((step, index) => passi.slice(0, index).some((one) => sameName(one, step)));
    if (twice) throw new ToolError(`il passo «${twice}» compare due volte: dai a ognuno un nome suo.`);
    const known = office.procedure.find((one) => sameName(one.nome, nome));
    if (known) return edited("procedure", known, { passi });
    return [added("procedure", { id: nextId(office.procedure), nome, passi })];
  });
}
