import { createServer } from "node:http";
import { crc32 } from "node:zlib";

/** A vector that depends only on the first five letters of each longer word: texts that share words are close. */
export function fakeVector(text, size = 256) {
  const vector = Array(size).fill(0);
  const words = text
    .replace(/^Instruct:.*\nQuery:/, "")
    .toLowerCase()
    .match(/\p{L}{4,}/gu) ?? [""];
  for (const word of words) vector[crc32(word.slice(0, 5)) % size]++;
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

/** An `Embedder` that needs no server. `texts` lists what it was given. */
export function fakeEmbedder(name = "embedding-finto", vectorOf = (text) => fakeVector(text)) {
  const texts = [];
  const embed = async (batch) => {
    texts.push(...batch);
    return batch.map((text) => vectorOf(text));
  };
  return { name, texts, embed };
}

const tokensIn = (value) => Math.ceil(JSON.stringify(value).length / 3);

/** Ministral's template: one system message, first; then user and assistant alternate, calls and results aside. */
function orderFault(messages) {
  const turns = messages
    .slice(messages[0]?.role === "system" ? 1 : 0)
    .filter((message) => message.role !== "tool" && !message.tool_calls?.length);
  if (turns.some((message, index) => message.role !== (index % 2 ? "assistant" : "user")))
    return "After the optional system message, conversation roles must alternate user and assistant roles";
  if (turns.some((message) => message.role === "assistant" && !message.content))
    return "Assistant message must have a string or a list of chunks in content or a list of tool calls.";
  if (messages.flatMap((message) => message.tool_calls ?? []).some((call) => !/^[a-zA-Z0-9]{9}$/.test(call.id)))
    return "Tool call IDs should be alphanumeric strings with length 9!";
}

/** What makes a real server drop the grammar, answer 500 or exit. */
function crashes(schema) {
  if (!schema || typeof schema !== "object") return false;
  if (typeof schema.pattern === "string" && (/\\[dws]|\(\?/i.test(schema.pattern) || !/^\^.*\$$/.test(schema.pattern)))
    return true;
  return schema.maxLength >= 2000 || schema.maximum > 2 ** 31 || Object.values(schema).some(crashes);
}

/** Pieces that end in the middle of words and of markup, as tokens do. */
const piecesOf = (text) => text.match(/.{1,3}/gsu) ?? [];

const openaiWire = {
  stream({ model, choices: [{ message, finish_reason }], usage }, broken) {
    const chunk = (delta, finish_reason = null) => ({ id: "x", model, choices: [{ index: 0, delta, finish_reason }] });
    const calls = (message.tool_calls ?? []).flatMap((call, index) => [
      { ...call, index, function: { name: call.function.name, arguments: "" } },
      ...piecesOf(call.function.arguments).map((piece) => ({ index, function: { arguments: piece } })),
    ]);
    const events = [
      chunk({ role: "assistant", content: null }),
      ...piecesOf(message.content).map((content) => chunk({ content })),
      ...calls.map((call) => chunk({ tool_calls: [call] })),
      ...(broken
        ? [openaiWire.error(broken, 500)]
        : [chunk({}, finish_reason), { id: "x", model, choices: [], usage }]),
    ];
    return `${events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("")}data: [DONE]\n\n`;
  },
  schema: (body) => body.response_format?.json_schema?.schema,
  error: (message, code, type = "server_error") => ({ error: { code, message, type } }),
  answer: ({ content, calls, cut }, model, prompt) => ({
    model,
    choices: [
      {
        finish_reason: cut ? "length" : calls.length ? "tool_calls" : "stop",
        message: {
          role: "assistant",
          content,
          tool_calls: calls.length
            ? calls.map((call, index) => ({
                id: `${index}`.padStart(32, "x"),
                type: "function",
                function: {
                  name: call.name,
                  arguments: typeof call.arguments === "string" ? call.arguments : JSON.stringify(call.arguments ?? {}),
                },
              }))
            : undefined,
        },
      },
    ],
    usage: {
      prompt_tokens: prompt,
      completion_tokens: tokensIn([content, calls]),
      prompt_tokens_details: { cached_tokens: 0 },
    },
  }),
};

const ollamaWire = {
  stream({ message: { role, content, tool_calls = [] }, ...end }, broken) {
    const part = (more) => ({ model: end.model, message: { role, content: "", ...more }, done: false });
    const lines = [
      ...piecesOf(content).map((piece) => part({ content: piece })),
      ...tool_calls.map((call) => part({ tool_calls: [call] })),
      broken ? ollamaWire.error(broken) : { ...part(), ...end },
    ];
    return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
  },
  schema: (body) => body.format,
  error: (message) => ({ error: message }),
  answer: ({ content, calls, cut }, model, prompt) => ({
    model,
    message: {
      role: "assistant",
      content,
      tool_calls: calls.length ? calls.map((call) => ({ function: { arguments: {}, ...call } })) : undefined,
    },
    done: cut !== "repeats",
    ...(cut !== "repeats" && {
      done_reason: cut ? "length" : "stop",
      prompt_eval_count: prompt,
      eval_count: tokensIn([content, calls]),
    }),
  }),
};

/**
 * A stand-in for a model server, which fails where the real ones do.
 *
 * - `kind`: "llama-server", "router" (llama-server with a folder of models), "openai" (any other) or "ollama".
 * - `reply({ messages, tools, schema })` returns `{ content }`, `{ calls }` or `{ status, error }`; `cut: true` marks
 *   a reply that hit the token limit, and `cut: "repeats"` one that Ollama stopped for repeating a token.
 *   Under a schema, the first call's arguments are sent as the content.
 *   `broken` is an error that ends a streamed reply after its text.
 * - `models`: names, or objects such as `{ name, capabilities, remote_host }`.
 * - `embed(text)` returns a vector. A model computes embeddings if its `capabilities` include "embedding", which they
 *   do by default when its name contains "embed". `batch` is the most tokens that one text may have.
 * - `studio` and `mlx` make an "openai" server answer as LM Studio and mlx_lm.server do. `version` is Ollama's.
 * - `pull(name)` returns the lines that Ollama streams for a download.
 *
 * `requests` lists the chat requests, as `{ messages, tools, schema, body, headers }`; `seen` lists every request.
 */
export async function serve({
  kind = "llama-server",
  reply = () => ({ content: "" }),
  models = ["modello-finto"],
  context = 16384,
  embed = (text) => fakeVector(text),
  batch = 512,
  port = 0,
  key = undefined,
  studio = false,
  mlx = false,
  version = "0.24.0",
  pull = () => [{ status: "pulling", digest: "a", total: 2e9, completed: 1e9 }, { status: "success" }],
} = {}) {
  const installed = models.map((model) => (typeof model === "string" ? { name: model } : model));
  const capabilities = (model) =>
    model.capabilities ?? (/embed/i.test(model.name) ? ["embedding"] : ["completion", "tools"]);
  const find = (name = "") => installed.find((model) => model.name === name.replace(/:local$/, ""));
  const loaded = new Set();
  const requests = [];
  const seen = [];

  async function chat(wire, body, headers) {
    const fail = (status, message, type) => [status, wire.error(message, status, type)];
    const model = kind === "llama-server" ? installed[0] : find(body.model);
    if (!model) return fail(kind === "router" ? 400 : 404, `model '${body.model}' not found`);
    const request = {
      messages: body.messages.map(({ role, content }) => ({ role, content: content ?? "" })),
      tools: (body.tools ?? []).map((tool) => tool.function.name),
      schema: wire.schema(body),
    };
    requests.push({ ...request, body, headers });
    if (crashes([request.schema, body.tools])) return fail(500, "failed to parse grammar");
    if (request.schema && request.tools.length) return fail(500, "a schema together with tools never yields a call");
    const prompt = tokensIn([body.messages, body.tools ?? []]);
    if (kind === "ollama") {
      if (request.tools.length && !capabilities(model).includes("tools"))
        return fail(400, `${model.name} does not support tools`);
      if (body.messages.flatMap((sent) => sent.tool_calls ?? []).some((c) => typeof c.function.arguments !== "object"))
        return fail(400, "cannot unmarshal string into Go struct field");
      if (prompt > Math.min(body.options?.num_ctx ?? 4096, context)) {
        if (body.truncate === false) return fail(400, "the input length exceeds the context length");
        request.messages = request.messages.slice(-1);
      }
    } else {
      const fault = orderFault(body.messages);
      if (fault) return fail(500, fault);
      if (prompt > context) return fail(400, "request exceeds the available context size", "exceed_context_size_error");
    }
    loaded.add(model.name);
    const { status, error, content = "", calls = [], cut, broken } = await reply(request);
    if (status) return fail(status, error);
    const forced = request.schema && calls.length;
    const said = forced ? { content: JSON.stringify(calls[0].arguments), calls: [], cut } : { content, calls, cut };
    const answer = wire.answer(said, model.name, prompt);
    return [200, body.stream ? wire.stream(answer, broken) : answer];
  }

  function embeddings(wire, body) {
    const fail = (status, message) => [status, wire.error(message, status)];
    const model = kind === "llama-server" ? installed[0] : find(body.model);
    if (!model) return fail(kind === "router" ? 400 : 404, `model '${body.model}' not found`);
    if (!capabilities(model).includes("embedding")) return fail(501, "This server does not support embeddings.");
    const texts = [body.input].flat();
    if (texts.some((text) => tokensIn(text) > batch)) {
      if (kind !== "ollama") return fail(500, "input is too large to process. increase the physical batch size");
      if (body.truncate === false) return fail(400, "the input length exceeds the context length");
    }
    const vectors = texts.map((text) => embed(text.slice(0, batch * 3)));
    if (kind === "ollama") return [200, { model: model.name, embeddings: vectors }];
    // The protocol promises each vector's index, not their order.
    return [200, { model: model.name, data: vectors.map((embedding, index) => ({ index, embedding })).reverse() }];
  }

  const openai = {
    "/v1/embeddings": (body) => embeddings(openaiWire, body),
    "/v1/models": () => [
      200,
      {
        data: installed.map(({ name }) => ({
          id: name,
          owned_by: mlx ? undefined : kind === "openai" ? "other" : "llamacpp",
        })),
      },
    ],
    "/v1/chat/completions": (body, headers) => chat(openaiWire, body, headers),
  };
  const llama = {
    ...openai,
    "/health": () => [200, { status: "ok" }],
    "/props": (body) =>
      kind === "router" && !body.model
        ? [200, { role: "router", default_generation_settings: { n_ctx: 0 } }]
        : [200, { default_generation_settings: { n_ctx: context }, model_path: installed[0]?.path }],
  };
  const routes = {
    openai: {
      ...openai,
      ...(studio && {
        "/api/v0/models": () => [
          200,
          { data: installed.map(({ name }) => ({ id: name, state: "loaded", loaded_context_length: context })) },
        ],
      }),
    },
    "llama-server": llama,
    router: { ...llama, "/models/unload": (body) => [loaded.delete(body.model) ? 200 : 400, {}] },
    ollama: {
      "/api/version": () => [200, { version }],
      "/api/tags": () => [200, { models: installed.map((model) => ({ size: 2.5e9, ...model })) }],
      "/api/ps": () => [200, { models: [...loaded].map((name) => ({ name, size: 3e9 })) }],
      "/api/show": (body) => {
        const model = find(body.model);
        if (!model) return [404, { error: `model '${body.model}' not found` }];
        return [200, { ...model, capabilities: capabilities(model), model_info: { "llama.context_length": context } }];
      },
      "/api/generate": (body) => {
        if (body.keep_alive === 0) loaded.delete(find(body.model)?.name);
        return [200, { done: true }];
      },
      "/api/pull": async (body) => {
        const name = body.model ?? body.name;
        const lines = await pull(name);
        if (lines.at(-1)?.status === "success") installed.push({ name });
        return [200, lines.map((line) => `${JSON.stringify(line)}\n`).join("")];
      },
      "/api/embed": (body) => embeddings(ollamaWire, body),
      "/api/chat": (body, headers) => chat(ollamaWire, body, headers),
    },
  }[kind];

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    const text = Buffer.concat(await request.toArray().catch(() => [])).toString();
    const body = text ? JSON.parse(text) : Object.fromEntries(searchParams);
    seen.push({ path: pathname, body, headers: request.headers });
    const locked = key && pathname !== "/health" && request.headers.authorization !== `Bearer ${key}`;
    const route = locked ? () => [401, { error: { message: "Invalid API Key" } }] : routes[pathname];
    const [status, answer] = (await route?.(body, request.headers)) ?? [404, { error: "not found" }];
    response.writeHead(status, {
      "content-type": "application/json",
      ...(mlx && { server: "BaseHTTP/0.6 Python/3.12.8" }),
    });
    response.end(typeof answer === "string" ? answer : JSON.stringify(answer));
  });
  await new Promise((resolve) => server.listen(port, "127.0.0.1", resolve));
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests, seen, close };
}

/** A fake server that is closed after the test. */
export async function fakeServer(options) {
  // Imported here because the fake executables use `serve` outside vitest.
  const { onTestFinished } = await import("vitest");
  const server = await serve(options);
  onTestFinished(server.close);
  return server;
}
