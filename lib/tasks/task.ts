// A student's own task, once its file has been understood. It is data: nothing in it runs.
import type { Kind, Value } from "./values.ts";

export interface Field {
  name: string;
  kind: Kind;
  /** What the model is told about it. */
  meaning: string;
  /** If it is missing, that is no doubt. */
  optional: boolean;
}

/** A field, an earlier count or «oggi», by name; or a value written in the file. */
export type Term = { sign: 1 | -1 } & ({ name: string } | { value: Value });

/** What code computes. */
export interface Count {
  name: string;
  kind: Kind;
  terms: Term[];
}

/** What must hold in any right reading. `said` is its line, as the student wrote it. */
export type Check = { said: string } & ({ left: Term[]; sign: string; right: Term[] } | { forbidden: string });

export interface OwnTask {
  /** Its file's name, which also names what it writes. */
  name: string;
  title: string;
  fields: Field[];
  counts: Count[];
  checks: Check[];
  /** The note's line for one document, with names in braces. */
  note: string;
  examples: { text: string; answer: Record<string, string> }[];
}

export type Values = Record<string, Value | null>;
