// Answers a request of the `openai` client with a `Model`, so that a student's own agent can be checked and measured.
import { z } from "zod";
import { parseObject } from "./chat.ts";
import type { ChatReply, Message, Model } from "./types.ts";

const Call = z.object({ id: z.string(), function: z.object({ name: z.string(), arguments: z.string() }) });

const Said = z.discriminatedUnion("role", [
  z.object({ role: z.enum(["system", "user"]), content: z.string() }),
  z.object({ role: z.literal("assistant"), content: z.string().nullish(), tool_calls: z.array(Call).nullish() }),
  z.object({ role: z.literal("tool"), content: z.string(), tool_call_id: z.string() }),
]);

const Spec = z.object({
  name: z.string(),
  description: z.string().default(""),
  parameters: z.record(z.string(), z.unknown()).default({}),
});

/** Strict, since an option that was dropped in silence would make the measured agent another than the student's. */
const Body = z.strictObject({
  model: z.string(),
  messages: z.array(Said),
  tools: z.array(z.object({ function: Spec })).default([]),
  /** The default of OpenAI's protocol. */
  temperature: z.number().default(1),
  max_tokens: z.int().positive().default(1000),
});

function messagesOf(said: z.infer<typeof Said>[]): Message[] {
  const names = new Map<string, string>();
  return said.map((one): Message => {
    if (one.role === "tool")
      return { role: "tool", content: one.content, callId: one.tool_call_id, name: names.get(one.tool_call_id) ?? "" };
    if (one.role !== "assistant") return one;
    const calls = (one.tool_calls ?? []).map(({ id, function: { name, arguments: input } }) => {
      names.set(id, name);
      return { id, name, arguments: parseObject(input) ?? input };
    });
    return { role: "assistant", content: one.content ?? "", calls };
  });
}

function completionOf({ content, calls, cut, tokens }: ChatReply): object {
  const tool_calls = calls.map(({ id, name, arguments: input }) => ({
    id,
    type: "function",
    function: { name, arguments: typeof input === "string" ? input : JSON.stringify(input) },
  }));
  const message = { role: "assistant", content, ...(calls.length > 0 && { tool_calls }) };
  return {
    choices: [{ index: 0, message, finish_reason: cut ? "length" : calls.length > 0 ? "tool_calls" : "stop" }],
    usage: { prompt_tokens: tokens.prompt, completion_tokens: tokens.reply },
  };
}

/** `body` is the JSON of a chat completion request. Any failure becomes a 400, which the client does not retry. */
export async function answerAsOpenAi(body: string, chat: Model["chat"]): Promise<Response> {
  const refuse = (message: string): Response => Response.json({ error: { message } }, { status: 400 });
  const { data, error } = Body.safeParse(parseObject(body));
  if (error) {
    const [issue] = error.issues;
    const place = issue?.code === "unrecognized_keys" ? issue.keys.join(", ") : issue?.path.join(".");
    return refuse(`Nella richiesta non va bene «${place}». Qui valgono ${Body.keyof().options.join(", ")}.`);
  }
  const request = {
    messages: messagesOf(data.messages),
    tools: data.tools.map((tool) => tool.function),
    maxTokens: data.max_tokens,
    temperature: data.temperature,
    signal: new AbortController().signal,
  };
  return chat(request).then(
    (reply) => Response.json(completionOf(reply)),
    (fault: Error) => refuse(fault.message),
  );
}
