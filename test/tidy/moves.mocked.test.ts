import * as fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { NO_MEMORY } from "../../lib/agent/memory.ts";
import { apply, undo } from "../../lib/tidy/apply.ts";
import { readJournals } from "../../lib/tidy/journal.ts";
import { nameKey, split } from "../../lib/tidy/names.ts";
import { movesOf, planByRules, planWithModel } from "../../lib/tidy/plan.ts";
import { call, scripted, surroundings } from "../support/scripted.ts";
import { age, CATEGORIES, downloads, signal, snapshot } from "./support.ts";

/** `before` runs ahead of every change to the disk, and `flush` is dropped: a kill does not lose the disk's cache. */
const disk = vi.hoisted(() => ({ before: undefined }));
vi.mock("node:fs", async (original) => {
  const real = await original();
  const changes = [
    "appendFileSync",
    "linkSync",
    "renameSync",
    "unlinkSync",
    "mkdirSync",
    "rmdirSync",
    "rmSync",
    "truncateSync",
  ];
  const watched =
    (name) =>
    (...input) => {
      disk.before?.(name, input, real);
      return real[name](...(name === "appendFileSync" ? input.slice(0, 2) : input));
    };
  return { ...real, ...Object.fromEntries(changes.map((name) => [name, watched(name)])) };
});
afterEach(() => {
  disk.before = undefined;
});

class Killed extends Error {}

/** Lets this many changes through. The next line is cut in half, and then nothing reaches the disk. */
async function killedAfter(changes, work) {
  let left = changes;
  disk.before = (name, [path, text], real) => {
    if (left-- > 0) return;
    if (left === -1 && name === "appendFileSync") real.appendFileSync(path, text.slice(0, text.length / 2));
    throw new Killed();
  };
  await work().catch((error) => expect(error).toBeInstanceOf(Killed));
  disk.before = undefined;
  return left < 0;
}

const planned = async ({ path }) => movesOf(await planByRules(path, CATEGORIES, { signal }));
const tidy = async (folder) => apply(folder, await planned(folder), { signal });
const contents = (tree) =>
  Object.values(tree)
    .filter((content) => content !== "(folder)")
    .sort();
const fault = (code) => Object.assign(new Error(code), { code });

const SMALL = { "a.jpg": "uno", "b.jpg": "uno", "c.zip": "due", "Archivi/C.ZIP": "tre" };

test("after a kill at each step of a run, and at each step of its undoing, undo restores every path and byte", async () => {
  const folder = downloads(SMALL);
  const before = snapshot(folder.path);
  const moves = await planned(folder);
  let kills = 0;
  for (let first = 0, killed = true; killed; first++) {
    for (let second = 0, again = true; again; second++) {
      fs.rmSync(folder.journal, { recursive: true, force: true });
      killed = await killedAfter(first, () => apply(folder, moves, { signal }));
      again = await killedAfter(second, () => undo(folder, { signal }));
      const visible = Object.entries(snapshot(folder.path)).filter(([file]) => !file.startsWith(".riordino"));
      expect(visible.filter(([, content]) => content === "uno").length).toBeGreaterThanOrEqual(2);
      await undo(folder, { signal });
      expect(snapshot(folder.path), `${first}, ${second}`).toEqual(before);
      kills += 1;
    }
  }
  expect(kills).toBeGreaterThan(200);
});

const AWKWARD = [
  "../../fuori",
  "/etc/passwd",
  ".nascosto",
  "a/b\\c",
  "",
  "..",
  "CAFFÈ",
  "caffe\u0300",
  "x.command",
  "\0\n\u202e",
  "é".repeat(400),
  "𠮷".repeat(200),
  "Fatture",
];
const anyName = fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: "binary", maxLength: 20 }));
const fileName = fc
  .tuple(
    fc.constantFrom("scan", "doc 1", "caffè", "file\n2", "-f", "Fatture", "x".repeat(245)),
    fc.constantFrom("", ".txt", ".jpg", ".tar.gz", ".pdf.p7m"),
  )
  .map((parts) => parts.join(""));

test("whatever names the model gives, and wherever a kill falls, nothing is lost and undo restores all", async () => {
  const property = fc.asyncProperty(
    fc.uniqueArray(fc.tuple(fileName, fc.nat(5)), { minLength: 1, maxLength: 8, selector: ([name]) => name }),
    fc.array(anyName, { minLength: 1, maxLength: 3 }),
    fc.nat(60),
    fc.boolean(),
    async (files, names, kill, runsAgain) => {
      // The names are in the text, so that the checks let them through.
      const text = (n) => `Cartoleria Pennino ${n} ${names.join(" ").replaceAll("\0", "")}`;
      const folder = downloads({
        ...Object.fromEntries(files.map(([name, n]) => [name, text(n)])),
        "Altro/CAFFÈ PENNINO.txt": "già qui",
      });
      const before = snapshot(folder.home);
      const model = scripted((_, n) =>
        call("classifica", {
          categoria: n % 3 ? "Altro" : "Fatture",
          nome: `${names[n % names.length]} Pennino`,
        }),
      );
      const plan = await planByRules(folder.path, CATEGORIES, { signal });
      await planWithModel(plan, surroundings(model), NO_MEMORY);
      const moves = movesOf(plan);
      expect(new Set(["Altro/CAFFÈ PENNINO.txt", ...moves.map(({ to }) => to)].map(nameKey)).size).toBe(
        files.length + 1,
      );
      for (const { file, to } of moves) {
        expect(to).toMatch(/^[^./][^/]*\/[^./][^/]*$/);
        expect(split(to).extension).toBe(split(file).extension);
      }

      const inside = contents(snapshot(folder.path));
      const killed = await killedAfter(kill, async () =>
        expect((await apply(folder, moves, { signal })).failed).toEqual([]),
      );
      if (killed && runsAgain) await apply(folder, moves, { signal });
      if (!killed || runsAgain) expect(contents(snapshot(folder.path))).toEqual(inside);
      while (await undo(folder, { signal }));
      fs.rmSync(join(folder.home, "casa"), { recursive: true, force: true });
      expect(snapshot(folder.home)).toEqual(before);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 60 });
});

/** Another program acts just before the first change of this kind. */
function race(change, act) {
  disk.before = (name, input, real) => {
    if (name !== change) return;
    disk.before = undefined;
    act(real, ...input);
  };
}

test("a file that takes the name in the last instant is not overwritten", async () => {
  const folder = downloads({ "a.jpg": "mio" });
  race("linkSync", (real, _, to) => real.writeFileSync(to, "altrui"));
  expect((await tidy(folder)).moved[0].to).toBe("Immagini/a (2).jpg");
  await undo(folder, { signal });
  expect(snapshot(folder.path)).toMatchObject({ "a.jpg": "mio", "Immagini/a.jpg": "altrui" });
});

test("a file that replaces the one being moved is not deleted", async () => {
  const folder = downloads({ "a.jpg": "vecchio" });
  race("renameSync", (real, from) => {
    real.writeFileSync(`${from}.part`, "nuovo");
    real.renameSync(`${from}.part`, from);
  });
  await tidy(folder);
  expect(snapshot(folder.path)).toEqual({
    ".DS_Store": "",
    "a.jpg": "nuovo",
    Immagini: "(folder)",
    "Immagini/a.jpg": "vecchio",
  });
});

test.each([
  ["linkSync", "ENOTSUP", /disco/],
  ["renameSync", "EACCES", /permesso/],
  ["mkdirSync", "EROFS", /sola lettura/],
])("when %s fails with %s, the folder is as it was and no run is left to undo", async (change, code, reason) => {
  const folder = downloads({ "a.jpg": "uno" });
  const before = snapshot(folder.path);
  disk.before = (name, [path]) => {
    if (name === change && path.startsWith(folder.path)) throw fault(code);
  };
  expect(await tidy(folder)).toMatchObject({
    journal: null,
    failed: [{ file: "a.jpg", reason: expect.stringMatching(reason) }],
  });
  expect([snapshot(folder.path), readJournals(folder)]).toEqual([before, []]);
});

test("a move that the journal cannot record is not made", async () => {
  const folder = downloads({ "a.jpg": "uno" });
  disk.before = (name, [, text]) => {
    if (name === "appendFileSync" && text.includes("sposto")) throw fault("ENOSPC");
  };
  await expect(tidy(folder)).rejects.toThrow("ENOSPC");
  expect(snapshot(folder.path)["a.jpg"]).toBe("uno");
});

test("a file that changed or left after the plan is skipped, and a subfolder that became a link is not followed", async () => {
  const folder = downloads({ "a.jpg": "uno", "b.jpg": "due", "c.zip": "tre" });
  const moves = await planned(folder);
  fs.appendFileSync(join(folder.path, "a.jpg"), " e altro");
  fs.rmSync(join(folder.path, "b.jpg"));
  fs.symlinkSync(folder.home, join(folder.path, "Archivi"));
  expect(await apply(folder, moves, { signal })).toMatchObject({
    moved: [],
    skipped: [{ reason: "sta ancora cambiando" }, { reason: "non c'è più" }],
    failed: [{ file: "c.zip" }],
  });
});

test("undo goes back one run at a time, keeps dates, and can be repeated after a refusal", async () => {
  const folder = downloads({ "a.jpg": "uno" });
  await tidy(folder);
  fs.writeFileSync(join(folder.path, "a.jpg"), "due");
  age(folder.path);
  await tidy(folder);
  race("linkSync", () => {
    throw fault("EPERM");
  });
  expect((await undo(folder, { signal })).failed).toHaveLength(1);
  await undo(folder, { signal });
  expect(snapshot(folder.path)).toMatchObject({ "a.jpg": "due", "Immagini/a.jpg": "uno" });
  fs.rmSync(join(folder.path, "a.jpg"));
  fs.writeFileSync(join(folder.path, "Immagini", ".DS_Store"), "");
  await undo(folder, { signal });
  expect(snapshot(folder.path)).toEqual({ ".DS_Store": "", "a.jpg": "uno" });
  expect(fs.statSync(join(folder.path, "a.jpg")).mtimeMs).toBe(1e12);
  expect(await undo(folder, { signal })).toBeNull();
});

const FIXTURE = fs.readFileSync(join(import.meta.dirname, "fixtures/format-1/000001-2026-10-11.jsonl"), "utf8");

function withJournal(text) {
  const folder = downloads({ "Immagini/logo.gif": "uno", "Fatture/Fattura Pennino.txt": "due" });
  fs.mkdirSync(folder.journal, { recursive: true });
  fs.writeFileSync(join(folder.journal, "000001-2026-10-11.jsonl"), text);
  return folder;
}

test("a journal of format 1 is undone", async () => {
  const folder = withJournal(FIXTURE);
  expect((await undo(folder, { signal })).restored.map(({ changed }) => changed)).toEqual([false, false]);
  expect(snapshot(folder.path)).toEqual({ ".DS_Store": "", "logo.gif": "uno", "scan01.txt": "due" });
});

test.each([
  ['"formato":1', '"formato":2', /versione più recente/],
  ['"da":"logo.gif"', '"da":"../logo.gif"', /danneggiato alla riga 3/],
  ['{"tipo":"fatto"}', '{"tipo":', /danneggiato alla riga 4/],
])("a journal with %s turned into %s moves nothing", async (good, bad, message) => {
  const folder = withJournal(FIXTURE.replace(good, bad));
  const before = snapshot(folder.home);
  await expect(undo(folder, { signal })).rejects.toThrow(message);
  expect(snapshot(folder.home)).toEqual(before);
});

test.each([
  ["deleted", (path) => fs.rmSync(path)],
  ["edited", (path) => fs.writeFileSync(path, "altro")],
])("a copy stays where it is if its original is %s while the plan waits", async (_, change) => {
  const folder = downloads({ "mare.jpg": "uno", "mare (1).jpg": "uno" });
  const moves = await planned(folder);
  change(join(folder.path, "mare.jpg"));
  const { moved, skipped } = await apply(folder, moves, { signal });
  expect(moved).toEqual([]);
  expect(skipped).toContainEqual({ file: "mare (1).jpg", reason: "non è più una copia di mare.jpg" });
});
