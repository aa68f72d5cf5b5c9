// Il tuo agente. Cresce di un pezzo a ogni laboratorio, dalla lezione 2 alla 6.
import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline/promises";
import OpenAI from "openai";

// ── Lezione 2. Una domanda al modello, e un conto al codice
const server = process.env.AGENTE_SERVER ?? "http://127.0.0.1:11434";
const model = process.env.AGENTE_MODELLO ?? "qwen3:4b-instruct-2507-q4_K_M";
const client = new OpenAI({ baseURL: `${server}/v1`, apiKey: "locale", maxRetries: 0 });
type Message = OpenAI.ChatCompletionMessageParam;

export async function ask(messages: Message[], tools?: OpenAI.ChatCompletionTool[]) {
  // DA FARE (1): la richiesta non porta i messaggi né gli strumenti. Passali, con `temperature: 0.2`.
  const reply = await client.chat.completions.create({ model, messages: [], max_tokens: 300 });
  return reply.choices[0]?.message as OpenAI.ChatCompletionMessage;
}

/** Le date sono testi AAAA-MM-GG. In UTC non c'è l'ora legale: ogni giorno dura 24 ore. */
export function daysBefore(day: string, days: number): string {
  const date = new Date(`${day}T00:00:00Z`);
  // DA FARE (3): con `throw new Error("…")` rifiuta una data che non esiste, e giorni negativi o non interi.
  // DA FARE (2): togli i giorni a `date`.
  return date.toISOString().slice(0, 10);
}

// ── Lezione 3. Gli strumenti e il ciclo
/** Il modello vede nome, descrizione e campi. Quando uno strumento `final` riesce, il lavoro è finito. */
export type Tool = { name: string; description: string; fields: object; final?: true; run(input: never): unknown };

export const giorniPrima: Tool = {
  name: "giorni_prima",
  description: "Restituisce la data (AAAA-MM-GG) che cade un certo numero di giorni prima di un'altra (AAAA-MM-GG).",
  fields: { data: { type: "string", format: "date" }, giorni: { type: "integer" } },
  run: (input: { data: string; giorni: number }) => daysBefore(input.data, input.giorni),
};

function specOf({ name, description, fields }: Tool): OpenAI.ChatCompletionTool {
  const parameters = { type: "object", properties: fields, required: Object.keys(fields) };
  return { type: "function", function: { name, description, parameters } };
}

/** Restituisce il nome della fine. `add` mette un messaggio nella lista. */
export async function loop(messages: Message[], tools: Tool[], add = (one: Message) => void messages.push(one)) {
  // DA FARE (4): dopo tre risposte del modello, il ciclo finisce con "troppi_passi".
  for (;;) {
    const reply = await ask(messages, tools.map(specOf));
    add(reply);
    if (!reply.tool_calls?.length) return "risposto";
    for (const { id, function: call } of reply.tool_calls as OpenAI.ChatCompletionMessageFunctionToolCall[]) {
      // DA FARE (1): trova lo strumento che si chiama `call.name`, ed eseguilo su `JSON.parse(call.arguments)`.
      //   Può metterci del tempo: aspettalo con `await`.
      //   Poi aggiungi il risultato, come testo: add({ role: "tool", tool_call_id: id, content: … })
      // DA FARE (2): se qualcosa va storto, il risultato è un testo che comincia con «Errore», e il ciclo continua.
      // DA FARE (3): se lo strumento è `final` ed è riuscito, il ciclo finisce e restituisce il suo risultato.
    }
  }
}

// ── Lezione 4. Il registro, e il codice che conta e scrive
export type Fields = { scadenza: string; giorni_preavviso: number | null };
/** Ciò che deve riuscire, in ordine, prima di scrivere. Un errore torna al modello; `false` ferma tutto. */
export const guards: ((fields: Fields, text: string) => boolean | Promise<boolean>)[] = [];

const INSTRUCTIONS = `Leggi le clausole di un contratto e chiama scrivi_scadenze. Non fare calcoli.
- scadenza: il giorno in cui il contratto scade, come AAAA-MM-GG (il 9 aprile 2021 si scrive 2021-04-09);
- giorni_preavviso: i giorni di preavviso per la disdetta, oppure null se il contratto finisce senza disdetta.`;

export async function agent(file: string, whole: string) {
  const sentences = whole.replace(/[\s\p{Cc}]+/gu, " ").split(/(?<=\.) /);
  const text = sentences.filter((one) => /scad|durata|rinnov|disdett/i.test(one)).join("\n");
  if (!text) throw new Error("nel documento non trovo frasi sulla durata: leggilo tu.");
  mkdirSync("prove/registri", { recursive: true });
  const messages: Message[] = [];
  function add(message: Message): undefined {
    messages.push(message);
    // DA FARE (1): con `appendFileSync` aggiungi a "prove/registri/mio-agente.txt" una riga in JSON,
    //   con `ora`, `file` e accanto i campi del messaggio, che si copiano con `...message`.
  }
  async function write(fields: Fields) {
    for (const guard of guards) if (!(await guard(fields, text))) return "rifiutato";
    const { scadenza, giorni_preavviso: days } = fields;
    // DA FARE (2): conta `disdetta_entro`, che è null se non serve disdetta. Poi aggiungi a
    //   "prove/mie-scadenze.jsonl" una riga in JSON con file, scadenza e disdetta_entro.
    return "completato";
  }
  add({ role: "system", content: INSTRUCTIONS });
  add({ role: "user", content: text });
  const fields = { scadenza: { type: "string", format: "date" }, giorni_preavviso: { type: ["integer", "null"] } };
  return loop(
    messages,
    [{ name: "scrivi_scadenze", description: "Consegna i dati.", fields, final: true, run: write }],
    add,
  );
}

// Quando lanci questo file, l'agente legge il documento che gli indichi.
const [, program, path] = process.argv;
if (program?.endsWith("agente.mts") && path) agent(path, readFileSync(path, "utf8")).then(console.log);

// ── Lezione 5. Il cancello
export const person = {
  ask(question: string): Promise<string> {
    const keyboard = createInterface({ input: process.stdin, output: process.stdout });
    return keyboard.question(question).finally(() => keyboard.close());
  },
};

async function gate({ scadenza, giorni_preavviso }: Fields, text: string) {
  // DA FARE (2): con `person.ask` mostra il testo e i due campi, e chiedi se corrispondono.
  // DA FARE (3): restituisci true solo per «s» o «sì», anche in maiuscolo.
  return true;
}
// DA FARE (1): aggiungi `gate` a `guards`.

// ── Lezione 6. Un controllo impossibile
function inSource({ scadenza, giorni_preavviso: days }: Fields, text: string) {
  const date = new Date(daysBefore(scadenza, 0));
  const [day, month, year] = date.toLocaleDateString("it", { dateStyle: "long", timeZone: "UTC" }).split(" ");
  // La data come può stare nel testo: «31 gennaio 2027», oppure «31/01/2027».
  const written = new RegExp(`\\b0?${day}(°? ${month} |[/.]0?${date.getUTCMonth() + 1}[/.])${year}`, "i");
  // DA FARE (1): se `written` non si trova in `text`, lancia un errore che dica al modello quale data manca.
  // DA FARE (2): fai lo stesso per il preavviso, se c'è. Nel testo può essere «60 giorni» o «60 (sessanta) giorni».
  return true;
}
// DA FARE (3): il controllo deve venire prima del cancello, non dopo.
guards.push(inSource);
