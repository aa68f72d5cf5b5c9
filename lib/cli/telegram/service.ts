// Talking to Telegram. Every address holds the token, so no error of the network's is passed on as it came.
import { type Api, GrammyError, HttpError, InlineKeyboard } from "grammy";
import { UserError } from "../../errors.ts";
import type { Asked } from "../../office/index.ts";

/** Telegram's own limits, for a message and for a file that a bot may fetch. */
const MESSAGE_CHARACTERS = 4000;
const FILE_MB = 20;

const UNREACHABLE = "Non riesco a raggiungere Telegram. Controlla la connessione a Internet, poi riprova.";
const REFUSALS: Record<number, string> = {
  401: "Telegram non riconosce il token in AGENTE_TELEGRAM. Ricopialo da @BotFather.",
  404: "Telegram non riconosce il token in AGENTE_TELEGRAM. Ricopialo da @BotFather.",
  409: "Un altro programma sta già usando questo bot. Chiudilo, poi riprova.",
};

export const apiRoot = (): string =>
  (process.env.AGENTE_TELEGRAM_SERVER || "https://api.telegram.org").replace(/\/$/, "");

export function withoutToken(error: unknown): unknown {
  if (error instanceof HttpError) return new UserError(UNREACHABLE);
  if (!(error instanceof GrammyError)) return error;
  return new UserError(REFUSALS[error.error_code] ?? `Telegram ha risposto con l'errore ${error.error_code}. Riprova.`);
}

/** As plain text, so that nothing in it becomes markup. With a question, the last part has its two buttons. */
export async function send(api: Api, chat: number, text: string, asked?: Asked): Promise<void> {
  const parts = text.match(new RegExp(`[^]{1,${MESSAGE_CHARACTERS}}(?:\\n|$)|[^]{${MESSAGE_CHARACTERS}}`, "gu")) ?? [];
  const buttons = asked && new InlineKeyboard().text("Sì", `si ${asked.id}`).text("No", `no ${asked.id}`);
  for (const [index, part] of parts.entries()) {
    const last = buttons && index === parts.length - 1 && { reply_markup: buttons };
    await api.sendMessage(chat, part, { link_preview_options: { is_disabled: true }, ...last }).catch((error) => {
      throw withoutToken(error);
    });
  }
}

export async function fetchFile(
  api: Api,
  file: { file_id: string; file_size?: number },
  signal: AbortSignal,
): Promise<Uint8Array> {
  if ((file.file_size ?? 0) > FILE_MB * 2 ** 20)
    throw new UserError(`Da Telegram ricevo file fino a ${FILE_MB} MB. Mandane uno più leggero.`);
  try {
    const { file_path } = await api.getFile(file.file_id);
    const response = await fetch(`${apiRoot()}/file/bot${api.token}/${file_path}`, { signal });
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
  } catch {
    signal.throwIfAborted();
  }
  throw new UserError("Non riesco a scaricare il file da Telegram. Mandalo di nuovo.");
}
