// What a message can ask for. The model names an action first, and the schema then allows only that action's fields.
import { z } from "zod";
import type { ToolCall } from "../../model/types.ts";
import { LISTS } from "../lists.ts";
import { NEW_PROJECT, NO_DATE, type Offered } from "./offered.ts";

export const NONE = "nessuno";

interface Action {
  /** What the model is told. */
  meaning: string;
  tool: string;
  fixed?: object;
  fields(offered: Offered): z.ZodRawShape;
}

const text = z.string();

/** A field that may stay empty is not even asked for when the message offers nothing for it. */
function perhaps(field: string, choices: string[]): z.ZodRawShape {
  return choices.length > 0 ? { [field]: z.enum([...choices, NONE]) } : {};
}

/** A field that the action needs. A model that has no way out picks a wrong row, and with this one code asks. */
const oneOf = (choices: Iterable<string>): z.ZodType<string> => z.enum([...choices, NONE]);

const adding = (tipo: string, meaning: string): Action => ({
  meaning,
  tool: "aggiungi",
  fixed: { tipo },
  fields: ({ whens, projects }) => ({
    testo: text,
    ...perhaps("quando", tipo === "memo" ? [] : whens.filter((when) => when !== NO_DATE)),
    ...perhaps("progetto", projects),
  }),
});

const changing = (meaning: string, fixed: object, more: Action["fields"] = () => ({})): Action => ({
  meaning,
  tool: "aggiorna",
  fixed,
  fields: (offered) => ({ voce: oneOf(offered.items.keys()), ...more(offered) }),
});

const onProject = (meaning: string, fixed: object, more: z.ZodRawShape = {}): Action => ({
  meaning,
  tool: "aggiorna_progetto",
  fixed,
  fields: ({ projects }) => ({ progetto: oneOf(projects), ...more }),
});

export const ACTIONS: Record<string, Action> = {
  nuovo_compito: adding("compito", "una cosa nuova da fare, o un appuntamento"),
  nuova_scadenza: adding("scadenza", "qualcosa di nuovo che scade"),
  nuovo_memo: adding("memo", "un'informazione da annotare"),
  segna_fatto: changing("una voce è stata fatta", { stato: "fatto" }),
  annulla_voce: changing("una voce non serve più", { stato: "annullato" }),
  riapri_voce: changing("una voce segnata come fatta è ancora da fare", { stato: "aperto" }),
  cambia_data: changing("una voce va a un'altra data", {}, ({ whens }) => ({ quando: oneOf(whens) })),
  cambia_testo: changing("una voce va riscritta", {}, () => ({ nuovo_testo: text })),
  cambia_progetto: changing("una voce va in un altro progetto", {}, ({ projects }) => ({
    nuovo_progetto: oneOf(projects),
  })),
  crea_progetto: {
    meaning: "un progetto nuovo",
    tool: "crea_progetto",
    fields: ({ procedures }) => ({ nome: text, ...perhaps("procedura", procedures) }),
  },
  chiudi_progetto: onProject("un intero progetto è finito", { stato: "chiuso" }),
  riapri_progetto: onProject("un progetto chiuso riparte", { stato: "aperto" }),
  rinomina_progetto: onProject("un progetto cambia nome", {}, { nuovo_nome: text }),
  crea_procedura: {
    meaning: "un elenco di passi da riusare",
    tool: "crea_procedura",
    fields: () => ({ nome: text, passi: z.array(text).min(1) }),
  },
  allega: {
    meaning: "un file da allegare",
    tool: "allega",
    fields: ({ projects }) => ({ file: text, ...perhaps("progetto", projects) }),
  },
  elenca: {
    meaning: `vuole vedere un elenco: ${LISTS.join(", ")}`,
    tool: "elenca",
    fields: ({ projects, whens }) => ({
      cosa: z.enum(LISTS),
      ...perhaps(
        "progetto",
        projects.filter((name) => name !== NEW_PROJECT),
      ),
      ...perhaps("entro", whens),
    }),
  },
  cerca: { meaning: "chiede un'informazione precisa", tool: "cerca", fields: () => ({ parole: text }) },
  niente: { meaning: "saluti, ringraziamenti, chiacchiere", tool: "", fields: () => ({}) },
};

export type Chosen = { azione: string } & Record<string, unknown>;

export function schemaFor(offered: Offered): z.ZodType<{ azioni: Chosen[] }> {
  const shapes = Object.entries(ACTIONS)
    .filter(([name]) => !offered.ruledOut.includes(name))
    .map(([name, { fields }]) => z.object({ azione: z.literal(name), ...fields(offered) }));
  return z.object({ azioni: z.array(z.union(shapes)).min(1) });
}

/** The call that an action stands for. */
export function callOf({ azione, ...fields }: Chosen, { items }: Offered): Omit<ToolCall, "id"> {
  const { tool, fixed } = ACTIONS[azione] as Action;
  const voce = items.get(String(fields.voce));
  return { name: tool, arguments: { ...fixed, ...fields, ...(voce && { voce }) } };
}
