import { daysBetween } from "../calendar/days.ts";
import { Scored } from "./known.ts";

/** What an agent made of one document. */
export interface Result extends Scored {
  dubbi: string[];
}

/** `falso_allarme` is a right reading with a doubt, which teaches people to approve without reading. */
export type Grade = "giusto" | "falso_allarme" | "segnalato" | "sbagliato";

export interface Score {
  grade: Grade;
  /** The fields that differ from the known answer. */
  wrong: (keyof Scored)[];
}

type Value = Scored[keyof Scored];

function matches(expected: Value, got: Value, tolerance: number): boolean {
  if (!expected || !got) return !expected && !got;
  if (typeof expected === "object" || typeof got === "object") {
    const key = (value: NonNullable<Value>): string =>
      typeof value === "string" ? value : value.unita === "anni" ? `${value.n * 12} mesi` : `${value.n} ${value.unita}`;
    return key(expected) === key(got);
  }
  const early = /^\d{4}-/.test(expected) ? daysBetween(got, expected) : Number.NaN;
  return expected === got || (early > 0 && early <= tolerance);
}

export function score(known: Scored, result: Result, tolerance = 0): Score {
  const fields = Scored.keyof().options.filter((field) => known[field] !== undefined);
  const wrong = fields.filter((field) => !matches(known[field], result[field], tolerance));
  const doubted = result.dubbi.length > 0;
  if (wrong.length === 0) return { grade: doubted ? "falso_allarme" : "giusto", wrong };
  // Saying "I lack something" is a warning too, as long as nothing that was found is wrong.
  const admitted = result.esito === "incompleto" || result.esito === "illeggibile";
  const onlyMissing = wrong.every((field) => field === "esito" || !result[field]);
  return { grade: doubted || (admitted && onlyMissing) ? "segnalato" : "sbagliato", wrong };
}

export function isRight(grade: string): boolean {
  return grade === "giusto" || grade === "falso_allarme";
}
