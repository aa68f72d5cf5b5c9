import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { officeFolder, peekOffice } from "../../lib/office/database.ts";
import { REQUESTS } from "../../lib/office/exam/requests.ts";
import { agente, folder, start } from "../support/command.ts";
import { readyDatabase } from "../support/database.ts";
import { fakeServer } from "../support/fake-server.ts";
import { photo } from "../support/formats.ts";
import { fakeTelegram, TOKEN } from "./fake-telegram.ts";
import { BILL, seeing, TODAY, voiceStandIns } from "./support.ts";

const [OWNER, STRANGER] = [7, 8];
const BANK = REQUESTS["compito per venerdì"].message;
const until = (check) => vi.waitFor(check, { timeout: 100_000 });

async function office() {
  const [cwd, telegram, model] = [folder(), await fakeTelegram(), await fakeServer({ reply: seeing })];
  await readyDatabase(officeFolder(cwd));
  const env = { ...voiceStandIns(), AGENTE_TELEGRAM: TOKEN, AGENTE_TELEGRAM_SERVER: telegram.url };
  let read = 0;
  /** The bot's next message, which must have these words. */
  async function answer(words) {
    await until(() => expect(telegram.sent.length).toBeGreaterThan(read));
    expect(telegram.sent[read].text).toMatch(words);
    return telegram.sent[read++];
  }
  async function open(...flags) {
    const { child, done } = start(["ufficio", "--telegram", "--remoto", "--server", model.url, ...flags], { cwd, env });
    onTestFinished(() => void child.kill("SIGKILL"));
    let screen = "";
    child.stdout.on("data", (text) => {
      screen += text;
    });
    await until(() => expect(screen).toContain("Ctrl-C"));
    const stop = () => child.kill("SIGINT") && done;
    return { code: /codice\s+(\d+)/.exec(screen)?.[1], screen, stop };
  }
  const items = async () => (await peekOffice(cwd)).voci.map(({ testo, data }) => `${testo} ${data}`);
  return { cwd, telegram, answer, open, items };
}

test("only the paired chat is answered, through the gate, and a message that comes twice counts once", async () => {
  const { cwd, telegram, answer, open, items } = await office();
  const first = await open("--oggi", TODAY);
  expect(first.screen).toContain("passano dai server di Telegram");
  for (const text of ["/tutto", "11111111"]) telegram.write(STRANGER, text);
  telegram.write(STRANGER, { text: first.code, chat: { id: -5, type: "group" } });
  telegram.write(OWNER, first.code);
  await answer("Chat abbinata");
  telegram.write(STRANGER, first.code);

  const message = telegram.write(OWNER, BANK);
  const asked = await answer(/venerdì 16 ottobre 2026.*Scrivo\?/s);
  telegram.write(OWNER, message);
  telegram.press(STRANGER, asked, "Sì");
  telegram.write(OWNER, "/memo <b>Dopo</b>");
  await answer("dopo che hai risposto");
  expect(await items()).toEqual([]);
  telegram.press(OWNER, asked, "Sì");
  await answer("Salvato");
  const second = await answer("«<b>Dopo</b>»");
  telegram.press(OWNER, asked, "Sì");
  await until(() => expect(telegram.toasts).toEqual(["", "Questa domanda è già chiusa."]));
  telegram.press(OWNER, second, "No");
  await answer("Non l'ho scritto");
  telegram.write(OWNER, { voice: { file_id: "perso", duration: 1 } });
  await answer("Mandalo di nuovo");
  const ended = await first.stop();

  const again = await open("--oggi", TODAY);
  telegram.write(OWNER, message);
  telegram.write(OWNER, "/allega /etc/hosts");
  await answer("dal computer su cui stanno");
  await again.stop();
  expect([again.code, await items()]).toEqual([undefined, ["Telefonare alla banca 2026-10-16"]]);
  expect(telegram.sent.filter(({ chat_id, parse_mode }) => chat_id !== OWNER || parse_mode)).toEqual([]);
  const stored = readdirSync(cwd, { recursive: true }).filter((file) => /\.jsonl?$/.test(file));
  expect(stored).toContain("ufficio/telegram.json");
  const written = [
    ended.stdout,
    ended.stderr,
    JSON.stringify(telegram.sent),
    ...stored.map((file) => readFileSync(join(cwd, file), "utf8")),
  ];
  expect(written.join()).not.toContain("SEGRETO");
  expect((await open("--abbina")).code).toMatch(/^\d{8}$/);
});

test("voice and photos pass the same gate, and a message that waited counts from its own day", async () => {
  const { telegram, answer, open, items } = await office();
  const { code, stop } = await open();
  telegram.write(OWNER, code);
  await answer("Chat abbinata");
  const date = Date.parse(`${TODAY}T12:00`) / 1000;
  telegram.write(OWNER, { date, voice: telegram.file("voce", Buffer.from(BANK)) });
  await answer("è di mercoledì 14 ottobre 2026");
  telegram.press(OWNER, await answer(`Ho sentito: «${BANK}»`), "Sì");
  await answer("Salvato");
  telegram.write(OWNER, {
    photo: [telegram.file("piccola", Buffer.from("x")), telegram.file("grande", await photo(BILL))],
  });
  telegram.press(OWNER, await answer("Nella foto leggo"), "Sì");
  await answer("Salvato");
  telegram.write(OWNER, { document: { file_id: "enorme", file_size: 3e7 } });
  await answer("fino a 20 MB");
  telegram.write(OWNER, "/memo Mai approvato");
  await answer("Scrivo?");
  await stop();
  await answer("Non l'ho scritto");
  expect(await items()).toEqual(["Telefonare alla banca 2026-10-16", "Pagare la bolletta 2026-10-30"]);
});

test("it does not start without --remoto, or with a token or a service that does not work", async () => {
  const telegram = await fakeTelegram();
  const refusal = async (token, ...flags) => {
    const env = { AGENTE_TELEGRAM: token, AGENTE_TELEGRAM_SERVER: telegram.url };
    const { stderr } = await agente(["ufficio", "--telegram", ...flags], { env });
    expect(stderr).not.toContain("SEGRETO");
    return stderr.replace(/\s+/g, " ");
  };
  expect(await refusal(TOKEN)).toContain("aggiungi --remoto");
  expect(await refusal("", "--remoto")).toContain("@BotFather");
  expect(await refusal("1:SEGRETO", "--remoto")).toContain("non riconosce il token");
  telegram.close();
  expect(await refusal(TOKEN, "--remoto")).toContain("Non riesco a raggiungere");
});
