import { Agent, getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { safeSchema } from "../../lib/model/schema.ts";
import { fakeServer } from "../support/fake-server.ts";
import { listen } from "./hub.ts";
import { isolate, open, READ, request, setEnv } from "./support.ts";

const agentOptions = vi.hoisted(() => []);
vi.mock("undici", async (original) => {
  const undici = await original();
  class Agent extends undici.Agent {
    constructor(options) {
      super(options);
      agentOptions.push(options);
    }
  }
  return { ...undici, Agent };
});

isolate();

async function connected(settings) {
  const server = await fakeServer(settings);
  const { model } = await open({ server: server.url });
  return { server, model, chat: (fields) => model.chat(request(fields)) };
}

const user = (content) => ({ role: "user", content });
const said = (content) => ({ role: "assistant", content, calls: [] });
const called = (input = { file: "a.txt" }) => [
  { role: "assistant", content: "", calls: [{ id: "abc123XYZ", name: "leggi", arguments: input }] },
  { role: "tool", callId: "abc123XYZ", name: "leggi", content: "testo" },
];
const CALL = { name: "leggi", arguments: { file: "a.txt" } };

describe.each(["llama-server", "ollama"])("on %s", (kind) => {
  test("a call comes back with its arguments, a nine-character id and token counts", async () => {
    const { chat, server } = await connected({ kind, reply: () => ({ calls: [CALL] }) });
    const reply = await chat({ tools: [READ], seed: 7 });
    expect(reply.calls).toEqual([{ ...CALL, id: expect.stringMatching(/^[a-zA-Z0-9]{9}$/) }]);
    expect(Math.min(reply.tokens.prompt, reply.tokens.reply)).toBeGreaterThan(0);
    expect(server.requests[0].body).toMatchObject(
      kind === "ollama"
        ? { think: false, shift: false, options: { num_ctx: 16384, num_predict: 50, temperature: 0, seed: 7 } }
        : { max_tokens: 50, temperature: 0, seed: 7, chat_template_kwargs: { enable_thinking: false } },
    );
  });

  test("a forced tool is asked for under a schema, without tools", async () => {
    const { chat, server } = await connected({ kind, reply: () => ({ content: '```json\n{"file":"a.txt"}\n```' }) });
    expect(await chat({ tools: [READ], force: "leggi" })).toMatchObject({ content: "", calls: [CALL] });
    expect(server.requests[0]).toMatchObject({ tools: [], schema: READ.parameters });
  });

  test("a cut reply carries no call", async () => {
    const { chat } = await connected({ kind, reply: () => ({ calls: [CALL], cut: true }) });
    expect(await chat({ tools: [READ] })).toMatchObject({ cut: true, calls: [] });
    expect(await chat({ tools: [READ], force: "leggi" })).toMatchObject({ cut: true, calls: [] });
  });

  test("thinking is left out of the text", async () => {
    const { chat } = await connected({ kind, reply: () => ({ content: "<think>\nboh\n</think>\n\nCiao" }) });
    expect((await chat()).content).toBe("Ciao");
  });

  test("a conversation that does not fit is an error, never cut in silence", async () => {
    const reply = vi.fn(() => ({ content: "Fatto" }));
    const { chat, model } = await connected({ kind, context: 200, reply });
    expect(model.context).toBe(200);
    await expect(chat({ messages: [user("parola ".repeat(200))] })).rejects.toMatchObject({ kind: "context" });
    expect(reply).not.toHaveBeenCalled();
  });

  test.each([undefined, "leggi"])("a schema that crashes servers is made safe (forced: %s)", async (force) => {
    const input = z.object({
      file: z.string().max(5000),
      data: z.iso.date(),
      giorni: z.int(),
      a: z.string().regex(/x/),
    });
    const { chat } = await connected({ kind, reply: () => ({ calls: [CALL] }) });
    const reply = await chat({ tools: [{ ...READ, parameters: z.toJSONSchema(input) }], force });
    expect(reply.calls).toMatchObject([CALL]);
  });

  test.each([
    ["a user message after a result", [user("uno"), ...called(), user("due")]],
    ["two user messages", [user("uno"), user("due")]],
    ["an empty reply", [user("uno"), said(""), user("due")]],
    ["arguments that were not an object", [user("uno"), ...called('{"file": '), said("Fatto"), user("due")]],
  ])("a history with %s is put in an order that Ministral accepts", async (_, messages) => {
    const { chat, server } = await connected({ kind, reply: () => ({ content: "Sì" }) });
    const reply = await chat({ tools: [READ], messages: [{ role: "system", content: "Regole" }, ...messages] });
    expect(reply.content).toBe("Sì");
    expect(server.requests[0].messages.map(({ content }) => content).join()).toMatch(/Regole.*uno.*due$/s);
  });

  test.each([429, 500])("status %i is reported and not retried", async (status) => {
    const { chat, server } = await connected({ kind, reply: () => ({ status, error: "guasto" }) });
    await expect(chat()).rejects.toMatchObject({ kind: "server", message: expect.stringContaining("guasto") });
    expect(server.requests).toHaveLength(1);
  });

  test("output that the server cannot parse is the model's fault", async () => {
    const { chat } = await connected({ kind, reply: () => ({ status: 500, error: "Failed to parse input at pos 3" }) });
    await expect(chat()).rejects.toMatchObject({ kind: "output" });
  });

  test("requests avoid Node's own dispatcher, and go through one with no 300 s limit", async () => {
    const usual = getGlobalDispatcher();
    const dispatch = vi.fn(() => {
      throw new Error("Node's own dispatcher was used");
    });
    setGlobalDispatcher(Object.assign(new Agent(), { dispatch }));
    onTestFinished(() => setGlobalDispatcher(usual));
    const { chat } = await connected({ kind, reply: () => ({ content: "Sì" }) });
    expect((await chat()).content).toBe("Sì");
    expect(agentOptions.filter(Boolean)).toMatchObject([{ headersTimeout: 0, bodyTimeout: 0 }]);
  });

  test("an aborted request rejects with the signal's reason", async () => {
    const stop = new AbortController();
    const reason = new Error("stop");
    const { chat } = await connected({ kind, reply: () => new Promise(() => stop.abort(reason)) });
    await expect(chat({ signal: stop.signal })).rejects.toBe(reason);
  });

  test("keys and addresses meant for other services are not used", async () => {
    const other = await fakeServer();
    setEnv({
      OPENAI_API_KEY: "segreto",
      OPENAI_ORG_ID: "segreto",
      OPENAI_PROJECT_ID: "segreto",
      OPENAI_CUSTOM_HEADERS: "Authorization: Bearer segreto\nX-Altro: segreto",
      OLLAMA_API_KEY: "segreto",
      OPENAI_BASE_URL: other.url,
      HTTP_PROXY: other.url,
    });
    const { chat, server } = await connected({ kind });
    await chat();
    expect(server.requests[0].headers).not.toHaveProperty("authorization");
    expect(JSON.stringify(server.seen)).not.toContain("segreto");
    expect(other.seen).toEqual([]);
  });

  test("a server that wants a key gets AGENTE_CHIAVE", async () => {
    const { url } = await fakeServer({ kind, key: "chiave", reply: () => ({ content: "Sì" }) });
    await expect(open({ server: url })).rejects.toThrow("AGENTE_CHIAVE");
    setEnv({ AGENTE_CHIAVE: "chiave" });
    expect((await (await open({ server: url })).model.chat(request())).content).toBe("Sì");
  });

  test("a server that has gone is explained", async () => {
    const { chat, server } = await connected({ kind });
    await server.close();
    await expect(chat()).rejects.toMatchObject({ kind: "server", message: expect.stringContaining("non risponde") });
  });
});

test("a llama-server restarted with another model is an error", async () => {
  const loaded = { name: "primo.gguf" };
  const { chat } = await connected({ models: [loaded] });
  loaded.name = "secondo.gguf";
  await expect(chat()).rejects.toThrow("Ha risposto «secondo.gguf» invece di «primo.gguf»");
});

test("broken arguments reach the loop as they were written", async () => {
  const { chat } = await connected({ reply: () => ({ calls: [{ name: "leggi", arguments: '{"file":' }] }) });
  expect((await chat({ tools: [READ] })).calls[0].arguments).toBe('{"file":');
});

test("Ollama's 500 for an unknown tool becomes the call that the model made", async () => {
  const { chat } = await connected({ kind: "ollama", reply: () => ({ status: 500, error: "tool 'apri' not found" }) });
  expect((await chat({ tools: [READ] })).calls).toMatchObject([{ name: "apri" }]);
});

test.each([
  ["with no end", { content: "1111", cut: "repeats" }],
  ["with an error", { status: 500, error: "prediction aborted, token repeat limit reached" }],
  ["with an error in its stream", { content: "1111", cut: "repeats", broken: "token repeat limit reached" }],
])("a reply that Ollama stops for repeating a token, %s, is a cut reply", async (_, stopped) => {
  const { chat } = await connected({ kind: "ollama", reply: () => stopped });
  const cut = { content: stopped.content ?? "", cut: true, calls: [] };
  expect(await chat()).toMatchObject(cut);
  expect(await chat({ onText() {} })).toMatchObject(cut);
});

test("another OpenAI-compatible server is sent no field of llama-server's", async () => {
  const { chat, server, model } = await connected({ kind: "openai" });
  await chat();
  expect(model).toMatchObject({ server: { kind: "openai" }, context: null });
  expect(server.requests[0].body).not.toHaveProperty("chat_template_kwargs");
});

test("a redirect is not followed", async () => {
  const other = await fakeServer();
  const url = await listen((asked, response) => response.writeHead(307, { location: other.url + asked.url }).end());
  await expect(open({ server: url })).rejects.toThrow("rimanda a un altro indirizzo");
  expect(other.seen).toEqual([]);
});

test("a safe schema keeps what servers can enforce, and fields named like keywords", () => {
  const schema = {
    type: "object",
    properties: { pattern: { type: "string", pattern: "^[0-9]{4}$", maxLength: 1999 }, n: { minimum: 0, enum: [1] } },
  };
  expect(safeSchema(schema)).toEqual(schema);
});
