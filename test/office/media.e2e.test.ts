import { join } from "node:path";
import { expect, test } from "vitest";
import * as ufficio from "../../lib/cli/ufficio.ts";
import { REQUESTS } from "../../lib/office/exam/requests.ts";
import { fakeHub } from "../model/hub.ts";
import { isolate, setEnv } from "../model/support.ts";
import { capture } from "../support/capture.ts";
import { folder, signal } from "../support/command.ts";
import { fakeServer } from "../support/fake-server.ts";
import { photo } from "../support/formats.ts";
import { BILL, seeing, TODAY, voiceStandIns } from "./support.ts";

isolate();

const BANK = REQUESTS["compito per venerdì"].message;

async function given(flag, content, keys = undefined) {
  const [lavoro, { url }] = [folder({ "-nota": content }), await fakeServer({ reply: seeing })];
  const options = { lavoro, signal, oggi: TODAY, server: url, [flag]: join(lavoro, "-nota") };
  return (await capture(() => ufficio.run([], options), keys)).text;
}

test("a voice note reaches the gate with its transcript, which is also shown when nothing is written", async () => {
  setEnv(voiceStandIns());
  expect(await given("voce", `[Musica]\n ${BANK}\n`)).toMatch(`Ho sentito: «${BANK}» + Compito 1`);
  expect(await given("voce", "/chiudi tutto")).toContain("Ho sentito: «/chiudi tutto» Non vedo niente da fare");
});

test.each([
  ["ROTTO", "Non riesco ad ascoltare"],
  [" [BLANK_AUDIO] ...", "non sento parole"],
  ["a".repeat(4e6), "può durare 2 minuti"],
])("a note that cannot be used is explained: %#", async (content, words) => {
  setEnv(voiceStandIns());
  await expect(given("voce", content)).rejects.toThrow(words);
});

test("the voice model is downloaded only after a yes, and only if its programs are there", async () => {
  const hub = await fakeHub({ sends: Buffer.from("lmgg e i pesi"), checksum: false });
  const env = { ...voiceStandIns({ model: false }), HF_ENDPOINT: hub.url };
  setEnv({ ...env, PATH: folder() });
  await expect(given("voce", BANK)).rejects.toThrow("brew install whisper-cpp ffmpeg");
  setEnv(env);
  for (const keys of [undefined, ["n"]]) await expect(given("voce", BANK, keys)).rejects.toThrow("--scarica");
  expect(hub.paths).toEqual([]);
  expect(await given("voce", BANK, ["s", "n"])).toContain("Ho sentito");
  expect(hub.paths).toContain("/ggerganov/whisper.cpp/resolve/main/ggml-small.bin");
});

test("a photographed bill becomes a deadline, and a file with no text is explained", async () => {
  expect(await given("foto", await photo(BILL))).toMatch(/entro il 30\/10\/2026.*Data: venerdì 30 ottobre 2026/);
  await expect(given("foto", "")).rejects.toThrow("Non riesco a leggere il foglio");
});
