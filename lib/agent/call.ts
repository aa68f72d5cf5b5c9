import type { EventOf } from "../log/events.ts";
import { newCallId } from "../model/call-id.ts";
import type { ToolCall } from "../model/types.ts";
import { validate } from "./arguments.ts";
import type { Runtime } from "./task.ts";
import { type Tool, ToolError } from "./tool.ts";

type Result = Pick<EventOf<"risultato">, "esito" | "testo">;

/** Validate, then gate, then execute. A mistake of the model's goes back to it as the tool's result. */
async function resultOf(call: ToolCall, tools: Tool[], gate: Runtime["gate"]): Promise<Result> {
  try {
    const tool = tools.find(({ name }) => name === call.name);
    const names = tools.map(({ name }) => name).join(", ");
    if (!tool) throw new ToolError(`lo strumento «${call.name}» non esiste. Puoi usare: ${names}.`);

    const input = validate(tool, call.arguments);
    if (tool.preview && !(await gate(tool.name, tool.preview(input)))) {
      return { esito: "rifiutato", testo: "Non approvato." };
    }
    return { esito: "ok", testo: await tool.run(input) };
  } catch (error) {
    if (error instanceof ToolError) return { esito: "errore", testo: `Errore: ${error.message}` };
    throw error;
  }
}

type Caller = Pick<Runtime, "emit" | "gate">;

/** Runs a call, and logs it with its result. `recuperata` marks one that the model wrote as text. */
export async function runCall(
  call: ToolCall,
  tools: Tool[],
  { emit, gate }: Caller,
  recuperata = false,
): Promise<Result> {
  emit({ tipo: "chiamata", id: call.id, strumento: call.name, argomenti: call.arguments, recuperata });
  const result = await resultOf(call, tools, gate);
  emit({ tipo: "risultato", id: call.id, strumento: call.name, ...result });
  return result;
}

/** A call that code makes, from a command or from a form. It is validated, gated and logged like any other. */
export function callDirectly(wanted: Omit<ToolCall, "id">, tools: Tool[], caller: Caller): Promise<Result> {
  return runCall({ id: newCallId(), ...wanted }, tools, caller);
}
