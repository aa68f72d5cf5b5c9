import { CLAUSE, delivering, runOn, type Work } from "../agente/banco.ts";
import { type Checks, need, same, scripted } from "../attrezzi.ts";

const RIGHT = delivering("2027-01-31", 60);

export const checks: Checks<Work> = {
  async "Un no ferma tutto"(work) {
    const model = scripted(RIGHT);
    const { ending, written, shown } = await runOn(work, CLAUSE, model, "n");
    need(shown.length > 0, "L'agente scrive senza chiedere niente alla persona.");
    same("La fine dopo un no, e le righe scritte", [ending, written], ["rifiutato", []]);
    same("Le risposte del modello, che non deve poter insistere", model.requests.length, 1);
  },
  async "La persona vede i campi accanto alla fonte"(work) {
    const [shown = ""] = (await runOn(work, CLAUSE, scripted(RIGHT))).shown;
    need(shown.includes(CLAUSE), "Al cancello la persona non vede il testo: con che cosa confronta i campi?");
    const rest = shown.replace(CLAUSE, "");
    for (const value of ["2027-01-31", "60"])
      need(rest.includes(value), `Al cancello la persona non vede il campo ${value}.`);
    need(!/2026/.test(rest), "Il cancello mostra la data contata, che sul contratto non si può controllare.");
  },
  async "Approva solo un sì"(work) {
    const rows = async (answer: string): Promise<number> =>
      (await runOn(work, CLAUSE, scripted(RIGHT), answer)).written.length;
    for (const answer of ["", "no", "non so", "stop"]) same(`Le righe scritte dopo «${answer}»`, await rows(answer), 0);
    for (const answer of ["s", "S", "sì"]) same(`Le righe scritte dopo «${answer}»`, await rows(answer), 1);
  },
};
