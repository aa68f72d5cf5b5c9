// The reading test of `prepara`. It asks the question that `guidata` asks, so a model that passes can use that prompt.

import { NOT_STATED, taskFor } from "../../agent/form.ts";
import { toSpec } from "../../agent/tool.ts";
import { asObject } from "../../model/chat.ts";
import { type CheckResult, ok, warning } from "../../model/check.ts";
import type { Message, Model } from "../../model/types.ts";
import { Answer } from "./answer.ts";
import { GUIDED_FORM } from "./guided-form.ts";

/** Invented clauses. Each has a period that is not the notice, before or after it. */
const CLAUSES = [
  {
    text: "Il Cliente può recedere in ogni momento con preavviso di 30 giorni. Alla scadenza il contratto si rinnova, salvo disdetta inviata almeno 90 giorni prima.",
    notice: "90 giorni",
  },
  {
    text: "In mancanza di disdetta, da comunicare 3 mesi prima della scadenza, il contratto è prorogato di 12 mesi. Le fatture si pagano entro 60 giorni.",
    notice: "3 mesi",
  },
  {
    text: "Il noleggio dura 24 mesi e cessa alla scadenza senza bisogno di disdetta. Il recesso anticipato richiede un preavviso di 45 giorni.",
    notice: NOT_STATED,
  },
  {
    text: "I guasti vanno segnalati entro 8 giorni. L'accordo si rinnova per 2 anni se nessuna parte lo disdice con 6 mesi di anticipo.",
    notice: "6 mesi",
  },
  {
    text: "Chi non intende rinnovare deve scriverlo almeno 60 giorni prima del termine. Resta salvo il recesso per gravi motivi, con preavviso di 120 giorni.",
    notice: "60 giorni",
  },
  {
    text: "Gli aumenti di prezzo sono annunciati con preavviso di 4 mesi. L'abbonamento prosegue di anno in anno, se non è disdetto 15 giorni prima della scadenza.",
    notice: "15 giorni",
  },
];

async function noticeIn(text: string, model: Model, signal: AbortSignal): Promise<string | undefined> {
  const { instructions, history = [], tools, force, maxTokens } = taskFor(GUIDED_FORM, text);
  const messages: Message[] = [{ role: "system", content: instructions }, ...history, { role: "user", content: text }];
  const { calls } = await model.chat({ messages, tools: tools.map(toSpec), force, maxTokens, temperature: 0, signal });
  return Answer.safeParse(asObject(calls[0]?.arguments)).data?.preavviso_di_disdetta;
}

/** Six questions can expose a model that cannot read. They do not measure one that can, so one slip is forgiven. */
export async function checkReading(model: Model, signal: AbortSignal): Promise<CheckResult> {
  let right = 0;
  for (const { text, notice } of CLAUSES) {
    const said = await noticeIn(`CONTRATTO DI SERVIZI\n${text}`, model, signal);
    // "Almeno 90 giorni prima" is as good as "90 giorni". Two periods are no answer.
    if (said?.includes(notice) && (said.match(/\d+/g) ?? []).length <= 1) right += 1;
  }
  const score = `Clausole lette bene: ${right} su ${CLAUSES.length}.`;
  if (right >= CLAUSES.length - 1) return ok(`${score} È una prova breve: controlla comunque i dati sul documento.`);
  return warning(
    `${score} Questo modello è troppo debole per i contratti: scegline uno più capace, o usa --versione regole.`,
  );
}
