import { existsSync, readFileSync } from "node:fs";
import { CLAUSE, delivering, LOG, linesOf, runOn, type Work, WRITTEN } from "../agente/banco.ts";
import { type Checks, need, same, scripted } from "../attrezzi.ts";

const RIGHT = delivering("2027-01-31", 60);

export const checks: Checks<Work> = {
  async "Ogni messaggio è nel registro prima che il modello risponda"(work) {
    const model = scripted(RIGHT);
    let early = "";
    const chat: typeof model.chat = (request) => {
      early = existsSync(LOG) ? readFileSync(LOG, "utf8") : "";
      return model.chat(request);
    };
    await runOn(work, CLAUSE, { ...model, chat });
    need(early.includes(CLAUSE), `Mentre il modello risponde, in ${LOG} non c'è ancora il testo che ha ricevuto.`);
    const lines = linesOf(LOG);
    same(
      "I ruoli nel registro",
      lines.map(({ role }) => role),
      ["system", "user", "assistant", "tool"],
    );
    need(JSON.stringify(lines[2]).includes("2027-01-31"), "Nel registro manca la chiamata, con i suoi argomenti.");
    need(
      lines.every(({ ora, file }) => ora && file === "prova.txt"),
      "Ogni riga del registro vuole `ora` e `file`.",
    );
  },
  async "Il codice conta e scrive"(work) {
    const { ending, written } = await runOn(work, CLAUSE, scripted(RIGHT));
    same(`Le righe di ${WRITTEN}`, written, [
      { file: "prova.txt", scadenza: "2027-01-31", disdetta_entro: "2026-12-02" },
    ]);
    same("La fine", ending, "completato");
    await work.agent("altro.txt", CLAUSE);
    same("Le righe dopo un secondo contratto", linesOf(WRITTEN).length, 2);
  },
  async "«Non serve disdetta» non è zero giorni"(work) {
    const text = "Il contratto scade il 30 giugno 2027, salvo disdetta con 0 giorni di preavviso.";
    const deadline = async (days: number | null): Promise<unknown> =>
      (await runOn(work, text, scripted(delivering("2027-06-30", days)))).written[0]?.disdetta_entro;
    same("Con giorni_preavviso null, disdetta_entro", await deadline(null), null);
    same("Con zero giorni, disdetta_entro", await deadline(0), "2027-06-30");
  },
  async "Un «fatto» del modello non scrive niente"(work) {
    const { ending, written } = await runOn(work, CLAUSE, scripted({ content: "Ho salvato le scadenze." }));
    same("La fine, e le righe scritte", [ending, written], ["risposto", []]);
  },
};
