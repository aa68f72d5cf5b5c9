import type { Run } from "../../agent/run.ts";
import { throwIfFatal } from "../../agent/task.ts";
import { Interrupted, UserError } from "../../errors.ts";
import type { Model } from "../../model/types.ts";
import type { OfficeSetup } from "../../office/index.ts";
import {
  asksForHelp,
  type Conversation,
  HELP,
  type Message,
  messagesIn,
  needsModel,
  newConversation,
  type Reply,
  respond,
} from "../../office/index.ts";
import { askLines } from "../ask.ts";
import { type RunOptions, todayFor } from "../logged.ts";
import { clearProgress, command, print, printJson, printWrapped, showProgress } from "../terminal.ts";
import { officeGate, type Proposal, showReply, showText } from "./screen.ts";

export interface Session {
  setup: OfficeSetup;
  model: Model | undefined;
  run: Run;
  options: RunOptions & { si?: boolean };
}

export const noModel = (): string =>
  `Non trovo un modello: capisco solo i comandi che cominciano con la barra (/aiuto). Per averne uno: ${command("prepara")}`;

async function serve(message: Message, talk: Conversation, session: Session, seen?: Proposal[]): Promise<Reply> {
  const { setup, model, run, options } = session;
  if (needsModel(message) && !model) throw new UserError(noModel());
  const gate = officeGate(options, run.emit, seen);
  const emit: Run["emit"] = (event) => {
    if (event.tipo === "richiesta") showProgress(event.passo - 1, setup.calls, "il modello legge…");
    run.emit(event);
  };
  const runtime = model ? run.runtime(model, gate, emit) : { gate, emit, signal: run.signal };
  // A chat left open overnight must not count «domani» from yesterday.
  const reply = await respond(message, todayFor(options), talk, setup, runtime).finally(clearProgress);
  if (reply.ending === "interrotto") throw new Interrupted();
  if (!options.json) showReply(reply);
  return reply;
}

/** One message from the command line. A preview is a success; a question or a call left refused is not. */
export async function once(message: Message, session: Session): Promise<number> {
  const [proposte, mostrato]: [Proposal[], string[]] = [[], []];
  const { json } = session.options;
  const setup = json ? { ...session.setup, show: (text: string) => void mostrato.push(text) } : session.setup;
  const reply = await serve(message, newConversation(), { ...session, setup }, proposte);
  const { ending, written, question = null, errors, served } = reply;
  if (json) {
    printJson({
      esito: ending,
      scritto: written,
      proposte,
      mostrato,
      domanda: question,
      errori: errors,
      modello_dice: null,
    });
    throwIfFatal(reply);
  }
  return ending === "rifiutato" || (ending === "completato" && !question && (served || errors.length === 0)) ? 0 : 1;
}

export async function chat(session: Session): Promise<number> {
  printWrapped(session.model ? "Scrivi che cosa ti serve. /aiuto elenca i comandi, /esci chiude." : noModel());
  const talk: Conversation = newConversation();
  const waiting: string[] = [];
  for (;;) {
    print();
    if (waiting.length === 0) waiting.push(...messagesIn(await askLines("Tu:")));
    const message = waiting.shift() ?? "";
    if (/^\/?(esci|exit|quit)$/i.test(message)) return 0;
    try {
      if (asksForHelp(message)) showText(HELP);
      else if (message) await serve({ text: message }, talk, session);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      printWrapped(error.message);
    }
  }
}
