// The one file that grows through the coding labs. Each lesson's part begins with a comment that names the lesson.
import { shipped } from "../shipped.ts";
import { readText } from "../store.ts";

export type Stage = "inizio" | "soluzione";

const HEADING = /^(?=\/\/ ── Lezione \d)/m;

/** What stands above the first heading is lesson 0. */
function partsOf(text: string): { lesson: number; text: string }[] {
  return text
    .split(HEADING)
    .map((part) => ({ lesson: Number(/^\/\/ ── Lezione (\d)/.exec(part)?.[1] ?? 0), text: part }));
}

const shippedParts = (stage: Stage): ReturnType<typeof partsOf> =>
  partsOf(readText(shipped("labs", "agente", `${stage}.ts`)));

export function partOf(lesson: number, stage: Stage): string {
  return shippedParts(stage).find((part) => part.lesson === lesson)?.text ?? "";
}

export function lastLessonIn(text: string): number {
  return Math.max(...partsOf(text).map(({ lesson }) => lesson));
}

const joined = (parts: string[]): string => `${parts.map((part) => part.trimEnd()).join("\n\n")}\n`;
const isAt = (stage: Stage, part: { lesson: number; text: string }): boolean =>
  part.text.trim() === partOf(part.lesson, stage).trim();

/** The file with this lesson's part added. Earlier parts that the student skipped, or never touched, come solved. */
export function grownTo(lesson: number, text: string | undefined, stage: Stage = "inizio"): string {
  const last = text === undefined ? -1 : lastLessonIn(text);
  if (text !== undefined && last >= lesson) return text;
  const own = (text === undefined ? [] : partsOf(text)).map((part) =>
    isAt("inizio", part) ? partOf(part.lesson, "soluzione") : part.text,
  );
  const skipped = shippedParts("soluzione").filter((part) => part.lesson > last && part.lesson < lesson);
  return joined([...own, ...skipped.map((part) => part.text), partOf(lesson, stage)]);
}

/** The file with this lesson's part as it was at the start, and every other part as it is. */
export function restartedAt(lesson: number, text: string): string {
  const parts = partsOf(text);
  if (!parts.some((part) => part.lesson === lesson))
    return grownTo(lesson, lastLessonIn(text) < lesson ? text : undefined);
  return joined(parts.map((part) => (part.lesson === lesson ? partOf(lesson, "inizio") : part.text)));
}

/** The lessons before this one whose part is the student's own work. */
export function ownPartsBefore(lesson: number, text: string): number[] {
  return partsOf(text).flatMap((part) =>
    part.lesson > 0 && part.lesson < lesson && !isAt("soluzione", part) ? part.lesson : [],
  );
}
