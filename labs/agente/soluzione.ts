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
  const reply = await client.chat.completions.create({ model, messages, tools, temperature: 0.2, max_tokens: 300 });
  return reply.choices[0]?.message as OpenAI.ChatCompletionMessage;
}

/** Le date sono testi AAAA-MM-GG. In UTC non c'è l'ora legale: ogni giorno dura 24 ore. */
export function daysBefore(day: string, days: number): string {
  const date = new Date(`${day}T00:00:00Z`);
  if (date.toJSON()?.slice(0, 10) !== day) throw new Error(`${day} non è una data AAAA-MM-GG che esiste.`);
  if (!Number.isInteger(days) || days < 0) throw new Error(`${days} non è un numero di giorni.`);
  date.setUTCDate(date.getUTCDate() - days);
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
  for (let step = 1; step <= 3; step++) {
    const reply = await ask(messages, tools.map(specOf));
    add(reply);
    if (!reply.tool_calls?.length) return "risposto";
    for (const { id, function: call } of reply.tool_calls as OpenAI.ChatCompletionMessageFunctionToolCall[]) {
      try {
        const tool = tools.find(({ name }) => name === call.name);
        if (!tool) throw new Error(`lo strumento ${call.name} non esiste.`);
        const content = String(await tool.run(JSON.parse(call.arguments) as never));
        add({ role: "tool", tool_call_id: id, content });
        if (tool.final) return content;
      } catch (error) {
        add({ role: "tool", tool_call_id: id, content: `Errore: ${(error as Error).message}` });
      }
    }
  }
  return "troppi_passi";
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
    appendFileSync("prove/registri/mio-agente.txt", `${JSON.stringify({ ora: new Date(), file, ...message })}\n`);
  }
  async function write(fields: Fields) {
    for (const guard of guards) if (!(await guard(fields, text))) return "rifiutato";
    const { scadenza, giorni_preavviso: days } = fields;
    const disdetta_entro = days === null ? null : daysBefore(scadenza, days);
    appendFileSync("prove/mie-scadenze.jsonl", `${JSON.stringify({ file, scadenza, disdetta_entro })}\n`);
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
  const shown = `${text}\n\nScadenza: ${scadenza}\nGiorni di preavviso: ${giorni_preavviso ?? "non serve disdetta"}`;
  return /^s[iì]?$/i.test((await person.ask(`${shown}\nCorrisponde al testo? (s/n) `)).trim());
}
guards.push(gate);

// ── Lezione 6. Un controllo impossibile
function inSource({ scadenza, giorni_preavviso: days }: Fields, text: string) {
  const date = new Date(daysBefore(scadenza, 0));
  const [day, month, year] = date.toLocaleDateString("it", { dateStyle: "long", timeZone: "UTC" }).split(" ");
  // La data come può stare nel testo: «31 gennaio 2027», oppure «31/01/2027».
  const written = new RegExp(`\\b0?${day}(°? ${month} |[/.]0?${date.getUTCMonth() + 1}[/.])${year}`, "i");
  if (!written.test(text)) throw new Error(`la data ${scadenza} non è nel testo.`);
  const notice = new RegExp(`\\b${days} (\\(\\p{L}+\\) )?giorni`, "iu");
  if (days !== null && !notice.test(text)) throw new Error(`«${days} giorni» non è nel testo.`);
  return true;
}
guards.unshift(inSource);
