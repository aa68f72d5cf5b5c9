// `ufficio --telegram`: the office in a Telegram chat, by long polling, so that this computer opens no port.
import { Bot } from "grammy";
import { sayError, UsageError, UserError } from "../../errors.ts";
import { ButtonGate, LIMITS, newConversation } from "../../office/index.ts";
import { oneLine } from "../../text/one-line.ts";
import { connect } from "../connect.ts";
import { logged, type RunOptions } from "../logged.ts";
import { printWrapped, tell } from "../terminal.ts";
import { Pairing } from "./pairing.ts";
import { type Line, serveMessage } from "./serve.ts";
import { apiRoot, send, withoutToken } from "./service.ts";

const WARNING =
  "Messaggi, note vocali, foto e risposte passano dai server di Telegram, e non sono cifrati da un capo all'altro.";

/** Messages are served one at a time, while polling goes on: the answer to a gate arrives by the same way. */
async function listen(bot: Bot, pairing: Pairing, line: Line): Promise<void> {
  const { gate, run } = line;
  const complain = (error: unknown): void => tell(sayError(withoutToken(error)));
  const say = (chat: number, text: string): Promise<void> => send(bot.api, chat, text).catch(complain);
  let queue = Promise.resolve();

  bot.chatType("private").on("message", async ({ message, chat: { id } }) => {
    if (pairing.tries(id, message.text ?? "")) {
      pairing.takes(message.message_id);
      tell(`Chat abbinata: ${oneLine(message.from.first_name)}. Se non sei tu, premi Ctrl-C e ripeti con --abbina.`);
      await say(id, `Chat abbinata. Scrivimi che cosa ti serve, o /aiuto.\n${WARNING}`);
    }
    if (id !== pairing.chat || !pairing.takes(message.message_id)) return;
    if (gate.asked) await say(id, "Lo leggo dopo che hai risposto qui sopra, con Sì o No.");
    queue = queue.then(async () => {
      try {
        run.signal.throwIfAborted();
        await serveMessage(message, line);
      } catch (error) {
        const which = message.text ? `«${message.text.slice(0, 60)}»` : "l'ultimo file";
        await say(
          id,
          run.signal.aborted ? `Mi hanno fermato prima di finire ${which}: rimandalo più tardi.` : sayError(error),
        );
      }
    });
  });
  bot.on("callback_query:data", async (context) => {
    if (context.from.id !== pairing.chat) return;
    const [answer, id = ""] = context.callbackQuery.data.split(" ");
    const waited = gate.answer(id, answer === "si");
    await context.answerCallbackQuery(waited ? undefined : "Questa domanda è già chiusa.");
    await context.editMessageReplyMarkup();
  });
  bot.catch(({ error }) => complain(error));

  run.signal.addEventListener("abort", () => void bot.stop().catch(complain));
  try {
    if (!run.signal.aborted) await bot.start({ allowed_updates: ["message", "callback_query"] });
  } catch (error) {
    if (!run.signal.aborted) throw withoutToken(error);
  } finally {
    if (gate.asked) gate.answer(gate.asked.id, false);
    await queue;
  }
}

export async function serveTelegram(
  options: RunOptions & { abbina?: boolean; si?: boolean },
  limits: Line["limits"],
): Promise<number> {
  if (!options.remoto) throw new UsageError(`${WARNING} Se lo accetti, aggiungi --remoto.`);
  if (options.si) throw new UsageError("Su Telegram ogni modifica vuole il suo Sì: togli --si.");
  const token = process.env.AGENTE_TELEGRAM?.trim();
  if (!token)
    throw new UserError(
      "Crea un bot scrivendo /newbot a @BotFather, e metti il suo token nella variabile AGENTE_TELEGRAM.",
    );
  const bot = new Bot(token, { client: { apiRoot: apiRoot() } });
  bot.botInfo = await bot.api.getMe().catch((error) => Promise.reject(withoutToken(error)));
  const pairing = new Pairing(options.lavoro, bot.botInfo.id, options.abbina);
  const connection = await connect(options);
  const model = connection?.model;
  const settings = { passi: LIMITS.replies, secondi: LIMITS.seconds };
  return logged({ comando: "ufficio", versione: "assistente", model, settings }, options, async (run) => {
    printWrapped(WARNING, "", "yellow");
    if (pairing.chat === null)
      printWrapped(`Per abbinare la tua chat, manda a @${bot.botInfo.username} il codice ${pairing.code}`);
    printWrapped(`Rispondo su @${bot.botInfo.username} finché questa finestra resta aperta. Per chiuderla: Ctrl-C.`);
    await listen(bot, pairing, {
      api: bot.api,
      gate: new ButtonGate(),
      talk: newConversation(),
      limits,
      model,
      run,
      options,
    });
    return 0;
  }).finally(connection?.close);
}
