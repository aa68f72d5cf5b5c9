// A small invented office, for the lesson and for the measurement. Two of its projects have already left their
// procedure in the same way, and a third is about to.
import type { Day } from "../calendar/days.ts";
import { newConversation, type PartialRuntime, respond } from "./assistant.ts";
import { applied, difference } from "./changes.ts";
import { EMPTY, type Office } from "./rows.ts";
import type { OfficeSetup } from "./tools/define.ts";

const STEPS = ["Raccogliere i documenti", "Firmare l'incarico", "Aprire il fascicolo"];

const client = (name: string, extra: string): string[] => [
  `/progetto ${name} | Nuovo cliente`,
  `/compito ${extra} | ${name}`,
  ...[STEPS[0], extra, STEPS[1], STEPS[2]].map((task) => `/fatto ${task} | ${name}`),
  `/chiudi ${name}`,
];

const COMMANDS = [
  `/procedura Nuovo cliente | ${STEPS.join(" | ")}`,
  ...client("Forno Aurora", "Chiedere la visura camerale"),
  ...client("Officina Delta", "Richiedere visura camerale"),
  "/progetto Libreria Faro | Nuovo cliente",
  `/fatto ${STEPS[0]} | Libreria Faro`,
  "/progetto Trasloco",
  "/compito Chiedere tre preventivi | Trasloco | fra 6 giorni",
  "/compito Ordinare gli scatoloni | Trasloco",
  "/memo Il codice del portone della nuova sede è 4471 | Trasloco",
  "/progetto Sito web",
  "/compito Scrivere la pagina dei servizi | Sito web",
  "/scadenza Rinnovo del dominio | fra 40 giorni | Sito web",
  "/scadenza Versamento IVA | fra 33 giorni",
  "/compito Chiamare il commercialista",
];

/** The sample's rows. The real tools make them, on a copy in memory. */
export async function sampleOffice(today: Day, setup: OfficeSetup, signal: AbortSignal): Promise<Office> {
  const database: OfficeSetup["database"] = {
    office: EMPTY,
    sql: () => undefined,
    async commit(changes) {
      database.office = applied(database.office, changes);
    },
    async close() {},
  };
  const runtime: PartialRuntime = { emit() {}, gate: async (tool) => !tool.endsWith("_variante"), signal };
  for (const command of COMMANDS) {
    await respond({ text: command }, today, newConversation(), { ...setup, database, show() {} }, runtime);
  }
  return database.office;
}

/** Makes the database hold these rows and no others. */
export function restore({ database }: OfficeSetup, office: Office, signal: AbortSignal): Promise<void> {
  return database.commit(difference(database.office, office), signal, true);
}
