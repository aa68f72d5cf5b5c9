import type { ChatReply, Message, Model } from "agente-locale";
import { behindClient, type Work } from "../agente/banco.ts";
import type { Tool } from "../agente/soluzione.ts";
import { type Checks, calling, need, same, scripted } from "../attrezzi.ts";

const DONE = { content: "Fatto." };
const SIXTY = calling("giorni_prima", { data: "2027-01-31", giorni: 60 });
const NINETY = { id: "chiamata2", name: "giorni_prima", arguments: { data: "2027-03-14", giorni: 90 } };
const BOTH = { calls: [...(SIXTY.calls ?? []), NINETY] };

/** The ending, and the messages of each request that the model got. */
async function converse(
  { loop }: Work,
  tools: Tool[],
  ...replies: Partial<ChatReply>[]
): Promise<[string, Message[][]]> {
  const model = behindClient(scripted(...replies));
  const ending = await loop([{ role: "user", content: "Conta." }], tools);
  return [ending, model.requests.map(({ messages }) => messages)];
}

async function resultsOf(work: Work, first: Partial<ChatReply>): Promise<string[]> {
  const [, [, second = []]] = await converse(work, [work.giorniPrima], first, DONE);
  return second.flatMap(({ role, content }) => (role === "tool" ? content : []));
}

export const checks: Checks<Work> = {
  async "Il risultato di ogni strumento torna al modello"(work) {
    same("I risultati che il modello riceve", await resultsOf(work, SIXTY), ["2026-12-02"]);
    same("Con due chiamate nella stessa risposta", await resultsOf(work, BOTH), ["2026-12-02", "2026-12-14"]);
  },
  async "Il modello rilegge la sua richiesta, e sa di quale è ogni risultato"(work) {
    const [ending, [, messages = []]] = await converse(work, [work.giorniPrima], BOTH, DONE);
    same(
      "I ruoli dei messaggi",
      messages.map(({ role }) => role),
      ["user", "assistant", "tool", "tool"],
    );
    const ids = messages.flatMap((one) => (one.role === "tool" ? one.callId : []));
    same("Gli id dei risultati", ids, ["chiamata1", "chiamata2"]);
    same("La fine del ciclo", ending, "risposto");
  },
  async "Un errore torna al modello, e non fa cadere il programma"(work) {
    const slips = {
      "chiama uno strumento che non esiste": calling("manda_pec", { data: "2027-01-31", giorni: 60 }),
      "chiede di contare dal 30 febbraio": calling("giorni_prima", { data: "2027-02-30", giorni: 60 }),
      "scrive argomenti che non sono JSON": calling("giorni_prima", "{data: gennaio"),
    };
    for (const [slip, reply] of Object.entries(slips)) {
      const [result] = await resultsOf(work, reply).catch(() => []);
      need(result?.startsWith("Errore"), `Se il modello ${slip}, deve leggere un risultato che comincia con «Errore».`);
    }
  },
  async "Uno strumento finale chiude il ciclo, ma solo se riesce"(work) {
    const run = async ({ testo }: { testo?: string }): Promise<string> =>
      testo ? "completato" : Promise.reject(new Error("manca il testo."));
    const save: Tool = { name: "salva", description: "Salva.", fields: {}, final: true, run };
    const [ending, requests] = await converse(
      work,
      [save],
      calling("salva", {}),
      calling("salva", { testo: "a" }),
      DONE,
    );
    same("La fine del ciclo", ending, "completato");
    same("Le risposte del modello, se sbaglia la prima", requests.length, 2);
  },
  async "Un modello che non smette viene fermato"(work) {
    const [ending, requests] = await converse(work, [work.giorniPrima], SIXTY).catch(() => []);
    need(ending === "troppi_passi", 'Con un modello che chiama sempre, il ciclo deve finire con "troppi_passi".');
    same("Le risposte del modello", requests?.length, 3);
  },
};

export async function live({ loop, giorniPrima }: Work, model: Model): Promise<string> {
  behindClient(model);
  const content = "Che giorno è 60 giorni prima del 31 gennaio 2027? Usa giorni_prima.";
  const messages: Parameters<typeof loop>[0] = [{ role: "user", content }];
  const ending = await loop(messages, [giorniPrima]);
  const lines = messages.map((message) => {
    const calls = (message.role === "assistant" && message.tool_calls) || [];
    const said = calls.map((call) => ("function" in call ? `${call.function.name} ${call.function.arguments}` : ""));
    return [`[${message.role}]`, message.content, ...said].filter(Boolean).join(" ");
  });
  const verdict = messages.some((one) => one.role === "tool" && one.content === "2026-12-02")
    ? "Lo strumento ha dato la data giusta: il modello l'ha ricopiata bene?"
    : "Il tuo ciclo funziona, ma il modello non ha fatto contare la data giusta allo strumento.";
  return [...lines, `Fine: ${ending}. ${verdict}`].join("\n");
}
