import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { Ollama } from "ollama";
import { expect, onTestFinished, test, vi } from "vitest";
import { answer } from "../../lib/ladder/answer.ts";
import { serveRungs } from "../../lib/ladder/serve/server.ts";
import { isolate, open } from "../model/support.ts";
import { fakeServer } from "../support/fake-server.ts";
import { scripted, surroundings } from "../support/scripted.ts";
import { documents, keywords } from "./support.ts";

isolate();

const NAMES = ["0", "a", "b", "c", "d"].map((rung) => `gradino-${rung}:latest`);
const user = (content) => ({ role: "user", content });
const HELLO = { model: "gradino-0", messages: [user("Ciao")] };

async function served(reply = keywords, own = undefined) {
  const behind = await fakeServer({ reply });
  const model = own ?? (await open({ server: behind.url })).model;
  const ask = (rung, question, runtime) =>
    answer(rung, question, { documents: documents(), web: null, reviewer: false }, runtime);
  const { url, close } = await serveRungs(0, ask, surroundings(model));
  onTestFinished(close);
  async function post(body, headers = {}) {
    const sent = request(`${url}/api/chat`, { method: "POST", headers });
    const [response] = await once(sent.end(typeof body === "string" ? body : JSON.stringify(body)), "response");
    return { status: response.statusCode, type: response.headers["content-type"], body: await text(response) };
  }
  return { url, post, behind, client: new Ollama({ host: url }) };
}

test("the official client lists and shows the rungs", async () => {
  const { client } = await served();
  expect((await client.list()).models.map(({ name }) => name)).toEqual(NAMES);
  expect(await client.show({ model: "Gradino-B" })).toMatchObject({ capabilities: ["completion"] });
  await expect(client.show({ model: "altro" })).rejects.toMatchObject({ status_code: 404 });
  expect(await client.generate({ model: "gradino-a", prompt: "" })).toMatchObject({ done_reason: "load" });
});

test.each(NAMES)("it chats with %s, and streaming says the same", async (model) => {
  const { client } = await served();
  const messages = [user(`${model.includes("-a") ? "/contratti " : ""}Quanto è il canone nel contratto?`)];
  const whole = await client.chat({ model, messages });
  const parts = [];
  for await (const part of await client.chat({ model, messages, stream: true })) parts.push(part);
  expect(whole.message.content).toMatch(
    model === NAMES[0] ? /^Non lo so\.$/ : /2\.880,00.*Fonte \[1\]: pulizie\.pdf, p\. 2 · «/s,
  );
  expect(parts.map(({ message }) => message.content).join("")).toBe(whole.message.content);
  // Free text comes word by word. An answer from sources is checked first, so it comes whole, before its sources.
  expect(parts.length).toBeGreaterThan(model === NAMES[0] ? 3 : 2);
  expect([whole.eval_count > 0, parts.at(-1).done]).toEqual([true, true]);
});

test("the client's system prompt and earlier turns reach the model", async () => {
  const { client, behind } = await served();
  const turns = [user("Ciao"), { role: "assistant", content: "Salve." }, user("E poi?")];
  await client.chat({ model: "gradino-0", messages: [{ role: "system", content: "Dai del lei." }, ...turns] });
  expect(behind.requests[0].messages).toEqual([
    { role: "system", content: expect.stringMatching(/Dai del lei\.$/) },
    ...turns,
  ]);
  expect((await client.generate({ model: "gradino-0", prompt: "Piemonte?" })).response).toBe("Torino.");
});

test("it streams NDJSON unless told not to, and a rule's refusal is an answer", async () => {
  const { post } = await served();
  expect((await post(HELLO)).type).toBe("application/x-ndjson");
  const refusal = await post({ model: "gradino-a", messages: [user("/web meteo")], stream: false });
  expect([refusal.type, JSON.parse(refusal.body).message.content]).toEqual([
    "application/json; charset=utf-8",
    expect.stringContaining("--web"),
  ]);
});

test.each([
  [403, HELLO, { host: "altrove.example" }],
  [403, HELLO, { host: "127.0.0.1.altrove.example" }],
  [403, HELLO, { origin: "https://altrove.example" }],
  [403, HELLO, { origin: "null" }],
  [403, HELLO, { host: "host.docker.internal.altrove.example" }],
  [413, { ...HELLO, more: "x".repeat(1_100_000) }, {}],
  [413, { ...HELLO, more: "x".repeat(1_100_000) }, { "transfer-encoding": "chunked" }],
  [400, "{rotto", {}],
  [400, { ...HELLO, messages: "Ciao" }, {}],
  [400, { ...HELLO, messages: [user(" ")] }, {}],
  [400, { ...HELLO, format: "json" }, {}],
  [404, { ...HELLO, model: "gradino-e" }, {}],
])("it refuses with %i, asks no model and goes on (%#)", async (status, body, headers) => {
  const { post, behind, url } = await served();
  expect(await post(body, headers)).toMatchObject({ status, body: expect.stringContaining('{"error":') });
  expect(behind.requests).toEqual([]);
  expect((await post(HELLO, { origin: url })).status).toBe(200);
});

test("a model's failure is a 500, or a last line once the stream has begun", async () => {
  const replies = [
    { status: 500, error: "out of memory" },
    { content: "Un buon inizio", broken: "out of memory" },
  ];
  const { post } = await served(() => replies.shift());
  expect((await post(HELLO)).status).toBe(500);
  const late = await post(HELLO);
  expect([late.status, JSON.parse(late.body.trim().split("\n").at(-1))]).toEqual([
    200,
    { error: expect.stringContaining("memoria") },
  ]);
});

test("a client that leaves stops its question, and the next one is served", async () => {
  const model = scripted(({ signal }, index) => (index === 0 ? once(signal, "abort") : "Eccomi."));
  const { url, client } = await served(undefined, model);
  const first = request(`${url}/api/chat`, { method: "POST" }).on("error", () => {});
  first.end(JSON.stringify(HELLO));
  await vi.waitUntil(() => model.requests.length === 1, { timeout: 30_000 });
  const second = client.chat(HELLO);
  first.destroy();
  expect((await second).message.content).toBe("Eccomi.");
});

test("a port that is taken is named", async () => {
  const port = Number(new URL((await served()).url).port);
  await expect(serveRungs(port, answer, surroundings(scripted([])))).rejects.toThrow(`La porta ${port} è già occupata`);
});

test("a program in a Docker container is answered", async () => {
  expect((await (await served()).post(HELLO, { host: "host.docker.internal:11480" })).status).toBe(200);
});
