// The office's exam on other requests than the course's own.

import type { MeasureOptions } from "../lib/cli/measuring/run.ts";
import { measureOffice } from "../lib/cli/office/measure.ts";
import { readText } from "../lib/store.ts";

/** The file is shaped like `REQUESTS`, with each pattern as a string between slashes. */
export function measureRequests(path: string, options: MeasureOptions): Promise<number> {
  const revive = (key: string, value: unknown): unknown =>
    key !== "message" && typeof value === "string" && /^\/.+\/$/.test(value)
      ? new RegExp(value.slice(1, -1), "i")
      : value;
  return measureOffice({ seme: 1, ...options }, JSON.parse(readText(path), revive));
}
