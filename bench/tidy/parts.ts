import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { MeasureOptions } from "../../lib/cli/measuring/run.ts";
import { measureReal, scriptedTally } from "./accuracy.ts";
import { casesIn, corpus, writeCorpus } from "./corpus.ts";
import { hugeFile, scaling } from "./scale.ts";

async function inScratch(work: (folder: string) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "agente-bench-"));
  await work(folder).finally(() => rmSync(folder, { recursive: true }));
}

export const tidyParts = (
  options: MeasureOptions & { every: string },
  [list]: string[],
): Record<string, () => Promise<void>> => ({
  tidy: () =>
    inScratch(async (folder) => {
      const cases = corpus();
      await writeCorpus(folder, cases);
      const rows = { rules: await scriptedTally(folder, cases) };
      for (const reader of ["faithful", "slipping", "inventing"] as const)
        Object.assign(rows, { [reader]: await scriptedTally(folder, cases, reader) });
      console.table(rows);
    }),
  "tidy-scale": () =>
    inScratch(async (folder) => {
      console.table([await scaling(folder)]);
      console.table({ "2 GB file": hugeFile(folder) });
    }),
  "tidy-real": () =>
    measureReal(
      (list ? casesIn(list) : corpus()).filter((_, index) => index % Number(options.every) === 0),
      options,
    ),
});
