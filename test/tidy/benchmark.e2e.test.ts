import { expect, test } from "vitest";
import { scriptedTally } from "../../bench/tidy/accuracy.ts";
import { corpus, writeCorpus } from "../../bench/tidy/corpus.ts";
import { folder } from "../support/command.ts";

test("on the benchmark, a faithful model gets 90% filed right and at most 10% quarantined", async () => {
  const [path, cases] = [folder(), corpus()];
  await writeCorpus(path, cases);
  const { files, right, quarantined } = await scriptedTally(path, cases, "faithful");
  expect(files).toBeGreaterThanOrEqual(150);
  expect(right / files).toBeGreaterThanOrEqual(0.9);
  expect(quarantined / files).toBeLessThanOrEqual(0.1);
}, 300_000);
