import { z } from "zod";
import { defineTool, type Tool, ToolError } from "../../agent/tool.ts";
import type { Emit } from "../../log/events.ts";
import type { Embedder } from "../../model/embedding.ts";
import { oneLine } from "../../text/one-line.ts";
import type { Change } from "../changes.ts";
import type { OfficeDatabase } from "../database.ts";
import { describe } from "../describe.ts";
import type { Office } from "../rows.ts";
import { NeedsAnswer, type UserWords } from "../said.ts";

/** What stays the same from one message to the next. */
export interface OfficeSetup {
  database: OfficeDatabase;
  work: string;
  /** The folder from which a file's path is read. Null for a user who is not at this computer. */
  base: string | null;
  /** The most actions for one message. */
  calls: number;
  threshold: number;
  embedder(): Promise<Embedder | null>;
  /** Code's own words for the user: a list, or the confirmation of a write. */
  show(text: string): void;
}

/** One message at work. */
export interface OfficeTurn extends OfficeSetup, UserWords {
  emit: Emit;
  signal: AbortSignal;
  /** What was heard or read in place of a typed message. The gate shows it above every change. */
  origin?: string | undefined;
  /** How the gate introduces the words of a date, if they are not the user's. */
  quoting?: string;
  written: Change[];
  question?: string | undefined;
}

/** One line of text. A lone half of an emoji is no character, and Postgres refuses it. */
export function line(longest: number): z.ZodType<string> {
  const clean = (value: unknown): unknown =>
    typeof value === "string" || typeof value === "number" ? oneLine(`${value}`.replace(/\p{Cs}/gu, "")) : value;
  const fits = (text: string): boolean => text.length > 0 && text.length <= longest;
  return z.preprocess(clean, z.string().refine(fits, `servono da 1 a ${longest} caratteri`));
}

/** A part of a slash command may be left empty, or be «nessuno». */
export function optional<Value>(schema: z.ZodType<Value>): z.ZodOptional<z.ZodType<Value | undefined>> {
  const blank = (value: unknown): boolean =>
    typeof value === "string" && /^\s*(?:nessun[oa]|nessun progetto)?$/i.test(value);
  return z.preprocess((value) => (blank(value) ? undefined : value), schema.optional()).optional();
}

export const NAME = line(120);
export const TEXT = line(1000);
export const WHEN = optional(line(120));

type Head<Input> = Pick<Tool<Input>, "name" | "description" | "input">;

/** Keeps the question, if the work ends on one. */
function guarded<Result>(turn: OfficeTurn, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof NeedsAnswer) turn.question = error.message;
    throw error;
  }
}

/** A tool that only looks. Its result goes to the user as it is, so the model has nothing to copy. */
export function reading<Input>(
  turn: OfficeTurn,
  head: Head<Input>,
  read: (input: Input) => Promise<string>,
): Tool<Input> {
  return defineTool({
    ...head,
    async run(input) {
      const text = await guarded(turn, () => read(input));
      turn.show(text);
      return text;
    },
  });
}

/** A tool that writes. It plans once, for the gate, and then applies that very plan. */
export function writing<Input>(
  turn: OfficeTurn,
  head: Head<Input>,
  plan: (input: Input, office: Office) => Change[],
  title?: string,
): Tool<Input> {
  let shown = { changes: [] as Change[], text: "" };
  return defineTool({
    ...head,
    preview(input) {
      const { office } = turn.database;
      const changes = guarded(turn, () => plan(input, office));
      if (changes.length === 0) throw new ToolError("così non cambierebbe niente.");
      shown = { changes, text: describe(changes, office, turn.today, turn.quoting) };
      return [turn.origin, title, shown.text].filter(Boolean).join("\n");
    },
    async run() {
      await turn.database.commit(shown.changes, turn.signal);
      turn.written.push(...shown.changes);
      turn.emit({ tipo: "scrittura", file: ["ufficio/"] });
      turn.show("✓ Salvato.");
      return `Salvato: ${shown.text.split("\n")[0]?.slice(2)}.`;
    },
  });
}
