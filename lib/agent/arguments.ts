import { z } from "zod";
import type { JsonSchema } from "../model/types.ts";
import { type Tool, ToolError, toSpec } from "./tool.ts";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function decoded(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Undoes the slips that change no meaning: JSON sent as a string, "60" for 60, and keys that the tool lacks. */
export function normalise(value: unknown, schema: JsonSchema): unknown {
  const options = (schema.anyOf ?? [schema]) as JsonSchema[];
  const wants = (type: string): JsonSchema | undefined => options.find((option) => [option.type].flat().includes(type));
  const data = typeof value === "string" && !wants("string") ? decoded(value) : value;

  const items = wants("array")?.items as JsonSchema | undefined;
  if (Array.isArray(data) && items) return data.map((item) => normalise(item, items));

  if (!isRecord(data)) return data;
  // Among several shapes, a field with a fixed value tells which one was meant.
  const properties = options
    .map((option) => option.properties as Record<string, JsonSchema> | undefined)
    .find(
      (shape) =>
        shape && Object.entries(shape).every(([key, field]) => !("const" in field) || field.const === data[key]),
    );
  if (!properties) return data;
  const known = Object.entries(properties).filter(([key]) => key in data);
  return Object.fromEntries(known.map(([key, property]) => [key, normalise(data[key], property)]));
}

export function validate<Input>(tool: Tool<Input>, raw: unknown): Input {
  const value = normalise(raw ?? {}, toSpec(tool).parameters);
  const parsed = tool.input.safeParse(value, { error: z.locales.it().localeError });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => `${path.join(".") || "argomenti"}: ${message}`);
  throw new ToolError(`argomenti non validi. ${faults.slice(0, 5).join("; ")}`);
}
