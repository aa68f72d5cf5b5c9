// One message from the paired chat, through the same steps and the same gate as one typed at the terminal.
import type { Api } from "grammy";
import type { Message as Sent } from "grammy/types";
import type { Run } from "../../agent/run.ts";
import { toDay } from "../../calendar/days.ts";
import { UserError } from "../../errors.ts";
import type { Model } from "../../model/types.ts";
import {
  asksForHelp,
  type ButtonGate,
  type Conversation,
  closingOf,
  HELP,
  type Message,
  mediumOf,
  messageInBytes,
  messagesIn,
  needsModel,
  type OfficeSetup,
  openOffice,
  respond,
} from "../../office/index.ts";
import { sayWeekday } from "../../text/italian.ts";
import { type RunOptions, todayFor } from "../logged.ts";
import { noModel } from "../office/chat.ts";
import { fetchFile, send } from "./service.ts";

export interface Line {
  api: Api;
  gate: ButtonGate;
  talk: Conversation;
  limits: Pick<OfficeSetup, "calls" | "threshold" | "embedder">;
  model: Model | undefined;
  run: Run;
  options: RunOptions;
}

async function messagesOf(sent: Sent, { api, run: { signal } }: Line): Promise<Message[]> {
  if (sent.text) return messagesIn(sent.text.split("\n")).map((text) => ({ text }));
  const sound = sent.voice ?? sent.audio;
  // A photo comes in several sizes, the largest last.
  const file = sound ?? sent.photo?.at(-1) ?? sent.document;
  if (!file) throw new UserError("Capisco testi, note vocali e foto di un foglio.");
  const approveDownload = async (): Promise<void> => {
    throw new UserError("Manca il modello per la voce. Scaricalo dal computer, nella pagina Ufficio.");
  };
  const medium = sound ? "voice" : mediumOf(sent.document?.mime_type ?? "");
  const options = { approveDownload, onProgress() {}, signal };
  return [await messageInBytes(medium, await fetchFile(api, file, signal), options)];
}

export async function serveMessage(sent: Sent, line: Line): Promise<void> {
  const { api, model, run, options } = line;
  const lines: string[] = [];
  const tell = (text: string): Promise<void> => send(api, sent.chat.id, [...lines.splice(0), text].join("\n"));
  // Telegram sends /start when a chat is opened.
  if (asksForHelp(sent.text ?? "") || /^\/start\b/i.test(sent.text ?? "")) return tell(HELP);
  // A message may have waited for days while the computer was off, and its «domani» counts from when it was written.
  const written = options.oggi ?? toDay(new Date(1000 * (sent.forward_origin ?? sent).date));
  if (written !== todayFor(options)) await tell(`Questo messaggio è di ${sayWeekday(written)}: conto da quel giorno.`);
  const ask: Parameters<ButtonGate["open"]>[0]["ask"] = (asked) =>
    send(api, sent.chat.id, [...lines.splice(0), asked.preview, "", asked.question].join("\n"), asked);
  const gate = line.gate.open({ ask, tell }, run.emit, run.signal);
  const runtime = model ? run.runtime(model, gate) : { gate, emit: run.emit, signal: run.signal };

  for (const message of await messagesOf(sent, line)) {
    if (needsModel(message) && !model) throw new UserError(noModel());
    // Between two messages the database is free, for the terminal and the page.
    const database = await openOffice(run.work, { signal: run.signal });
    const setup = {
      ...line.limits,
      database,
      work: run.work,
      base: null,
      show: (text: string) => void lines.push(text),
    };
    const reply = await respond(message, written, line.talk, setup, runtime).finally(database.close);
    await tell(
      closingOf(reply)
        .map(({ text }) => text)
        .join("\n"),
    );
  }
}
