import { CLAUSE, delivering, runOn, type Work } from "../agente/banco.ts";
import { type Checks, need, same, scripted } from "../attrezzi.ts";

const passes = async (work: Work, text: string, days: number | null): Promise<boolean> =>
  (await runOn(work, text, scripted(delivering("2027-01-31", days)))).written.length > 0;

const withNotice = (words: string): string => `Scade il 31/01/2027, salvo disdetta con ${words} di preavviso.`;

export const checks: Checks<Work> = {
  async "Una data che non è nel testo torna al modello"(work) {
    const model = scripted(delivering("2027-12-31", 60), delivering("2027-01-31", 60));
    const { written } = await runOn(work, CLAUSE, model);
    same(
      "Le scadenze scritte, se il modello sbaglia e poi si corregge",
      written.map(({ scadenza }) => scadenza),
      ["2027-01-31"],
    );
    need(
      model.requests[1]?.messages.at(-1)?.content.includes("2027-12-31"),
      "L'errore non dice al modello quale data manca.",
    );
  },
  async "Un preavviso che non è nel testo non viene scritto"(work) {
    for (const words of ["30 giorni", "360 giorni", "60 mesi", "due mesi"])
      need(!(await passes(work, withNotice(words), 60)), `Il testo dice «${words}», e sono passati 60 giorni.`);
  },
  async "Non dà falsi allarmi"(work) {
    for (const words of ["60 giorni", "60 (sessanta) giorni", "60 GIORNI"])
      need(await passes(work, withNotice(words), 60), `Il testo dice «${words}», e 60 giorni sono stati respinti.`);
    need(await passes(work, "Scade il 31 gennaio 2027.", null), "Un contratto senza disdetta è stato respinto.");
  },
  async "La persona non viene disturbata per un valore inventato"(work) {
    const { shown } = await runOn(work, CLAUSE, scripted(delivering("2027-01-31", 45)));
    same("Le domande al cancello, con un preavviso che nel testo non c'è", shown.length, 0);
  },
};
