// A stand-in for Telegram on loopback, written from the Bot API's documentation. The real service has not been tried.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const TOKEN = "4242:SEGRETO-di-prova";

/** `sent` lists the bot's messages, and `toasts` its answers to buttons. */
export async function fakeTelegram() {
  const [sent, toasts, files] = [[], [], new Map()];
  let [updates, next, wake] = [[], 1, () => {}];
  const push = (update) => {
    updates.push({ ...update, update_id: next++ });
    wake();
  };
  const refusal = (error_code, description) => ({ ok: false, error_code, description });
  const methods = {
    getMe: () => ({ id: 4242, is_bot: true, first_name: "Ufficio", username: "ufficio_bot" }),
    deleteWebhook: () => true,
    editMessageReplyMarkup: () => true,
    answerCallbackQuery: (body) => toasts.push(body.text ?? "") > 0,
    // An update is delivered until a request with a higher offset confirms it.
    async getUpdates({ offset = 0, timeout = 0, limit = 100 }) {
      updates = updates.filter(({ update_id }) => update_id >= offset);
      if (updates.length === 0 && timeout > 0)
        await new Promise((resolve) => {
          wake = resolve;
        });
      return updates.slice(0, limit);
    },
    getFile: ({ file_id }) => ({ file_id, file_unique_id: file_id, file_path: `file/${file_id}` }),
    sendMessage(body) {
      if (!body.text || [...body.text].length > 4096) return refusal(400, "Bad Request: wrong message length");
      const buttons = body.reply_markup?.inline_keyboard.flat() ?? [];
      if (buttons.some(({ callback_data }) => Buffer.byteLength(callback_data) > 64))
        return refusal(400, "BUTTON_DATA_INVALID");
      sent.push({ ...body, buttons, message_id: next++ });
      return { message_id: next - 1, date: 1, chat: { id: body.chat_id, type: "private" } };
    },
  };
  const server = createServer(async (request, response) => {
    const [, isFile, token, rest] = /^(\/file)?\/bot([^/]*)\/(.*)/.exec(request.url);
    if (isFile) return files.has(rest) ? response.end(files.get(rest)) : response.destroy();
    const result =
      token === TOKEN ? await methods[rest](JSON.parse((await text(request)) || "{}")) : refusal(401, "Unauthorized");
    response
      .writeHead(result.error_code ?? 200)
      .end(JSON.stringify(result.ok === false ? result : { ok: true, result }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => void server.close().closeAllConnections();
  onTestFinished(close);
  const person = (id) => ({ id, is_bot: false, first_name: "Prova" });
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    sent,
    toasts,
    close,
    /** A message in a private chat. Passing one that was returned delivers it again. */
    write(id, content) {
      const date = Math.floor(Date.now() / 1000);
      const fields = typeof content === "string" ? { text: content } : content;
      const message = { message_id: next++, date, from: person(id), chat: { id, type: "private" }, ...fields };
      push({ message });
      return message;
    },
    file(file_id, bytes) {
      files.set(`file/${file_id}`, bytes);
      return { file_id, file_unique_id: file_id, file_size: bytes.length };
    },
    press(id, { buttons, message_id, chat_id }, words) {
      const data = buttons.find((button) => button.text === words).callback_data;
      const message = { message_id, date: 1, chat: { id: chat_id, type: "private" } };
      push({ callback_query: { id: String(next), from: person(id), chat_instance: "1", data, message } });
    },
  };
}
