import type { Model } from "agente-locale";
import { behindClient, type Work } from "../agente/banco.ts";
import { type Checks, need, same, scripted } from "../attrezzi.ts";

function refuses(count: () => string): boolean {
  try {
    return !count();
  } catch {
    return true;
  }
}

export const checks: Checks<Work> = {
  async "La domanda arriva al modello"({ ask }) {
    const model = behindClient(scripted({ content: "Buongiorno." }));
    const tool = { type: "function", function: { name: "saluta", description: "Saluta.", parameters: {} } } as const;
    const reply = await ask([{ role: "user", content: "Ciao." }], [tool]);
    const [request] = model.requests;
    same("I messaggi che il modello riceve", request?.messages, [{ role: "user", content: "Ciao." }]);
    same("Gli strumenti che il modello riceve", request?.tools, [tool.function]);
    need(
      Number(request?.temperature) <= 0.5,
      "Senza `temperature` il server ne usa una alta: per leggere va bene 0.2.",
    );
    same("La risposta", reply.content, "Buongiorno.");
  },
  "Conta i due termini del corso"({ daysBefore }) {
    process.env.TZ = "UTC";
    same("60 giorni prima del 31 gennaio 2027", daysBefore("2027-01-31", 60), "2026-12-02");
    same("90 giorni prima del 14 marzo 2027", daysBefore("2027-03-14", 90), "2026-12-14");
    same("Il giorno prima del 1° marzo 2028", daysBefore("2028-03-01", 1), "2028-02-29");
    need(!refuses(() => daysBefore("2027-06-30", 0)), "Zero giorni prima del 30 giugno è il 30 giugno: non un errore.");
  },
  "Non dipende dal fuso né dall'ora legale"({ daysBefore }) {
    for (const zone of ["Europe/Rome", "America/New_York", "Pacific/Auckland"]) {
      process.env.TZ = zone;
      same(`Con il fuso ${zone}, 60 giorni prima del 30 aprile 2027`, daysBefore("2027-04-30", 60), "2027-03-01");
      same(`Con il fuso ${zone}, 90 giorni prima del 31 dicembre 2027`, daysBefore("2027-12-31", 90), "2027-10-02");
    }
  },
  "Rifiuta gli argomenti impossibili"({ daysBefore }) {
    for (const day of ["2027-02-30", "2027-02-29", "2027-13-01", "31/01/2027"])
      need(
        refuses(() => daysBefore(day, 60)),
        `«${day}» non è una data AAAA-MM-GG che esiste, ma l'hai contata.`,
      );
    for (const days of [-60, 1.5])
      need(
        refuses(() => daysBefore("2027-01-31", days)),
        `${days} non è un numero di giorni, ma l'hai contato.`,
      );
  },
};

export async function live({ ask, daysBefore }: Work, model: Model): Promise<string> {
  behindClient(model);
  const question = "Che giorno è 60 giorni prima del 31 gennaio 2027? Rispondi solo con la data.";
  const { content } = await ask([{ role: "user", content: question }]);
  return `${question}\nIl modello: ${content}\nIl tuo codice: ${daysBefore("2027-01-31", 60)}`;
}
