// The office's and the ladder's exams, on other cases than the course's own.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { measureRungs } from "../lib/cli/ladder/measure.ts";
import type { LadderOptions } from "../lib/cli/ladder/options.ts";
import type { MeasureOptions } from "../lib/cli/measuring/run.ts";
import { measureOffice } from "../lib/cli/office/measure.ts";
import type { Case } from "../lib/ladder/index.ts";
import { readText } from "../lib/store.ts";

/** The file is shaped like `REQUESTS`, with each pattern as a string between slashes. */
export function measureRequests(path: string, options: MeasureOptions): Promise<number> {
  const revive = (key: string, value: unknown): unknown =>
    key !== "message" && typeof value === "string" && /^\/.+\/$/.test(value)
      ? new RegExp(value.slice(1, -1), "i")
      : value;
  return measureOffice({ seme: 1, ...options }, JSON.parse(readText(path), revive));
}

/** The folder has `documenti/` and `quesiti.json`, shaped like `CASES`. `route` keeps the questions of one route. */
export function measureQuestions(folder: string, options: LadderOptions, route?: string): Promise<number> {
  const revive = (key: string, value: unknown): unknown =>
    key === "holds" && typeof value === "string" ? new RegExp(value, "i") : value;
  const all: Case[] = JSON.parse(readText(join(folder, "quesiti.json")), revive);
  const cases = all.filter((one) => !route || one.route === route);
  const paths = readdirSync(join(folder, "documenti")).map((file) => join(folder, "documenti", file));
  return measureRungs("", { seme: 1, ...options }, cases, paths);
}
