import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { grownTo, partOf } from "../../lib/course/agent-file.ts";
import { agentFile, begin, labOf, reset } from "../../lib/course/labs.ts";
import { folder } from "../support/command.ts";
import { read } from "./pages.ts";

const lab = (lesson) => labOf(lesson, "codice");

test("the five parts make the whole agent, of about a hundred lines of code", () => {
  const whole = grownTo(6, undefined, "soluzione");
  expect(whole).toBe(read("labs/agente/soluzione.ts"));
  expect(whole.split("\n").filter((line) => /^\s*[^\s/]/.test(line)).length).toBeLessThan(110);
});

test.each(["\n", "\r\n"])("each lab adds its part below the student's work, and skipped parts come solved", (end) => {
  const work = folder();
  const text = () => readFileSync(agentFile(work), "utf8").replaceAll("\r", "");
  begin(lab(2), work);
  const mine = `${text().replace("DA FARE (2)", "fatto da me")}const mia = 1;\n`;
  writeFileSync(agentFile(work), mine.replaceAll("\n", end));
  expect([begin(lab(4), work), begin(lab(4), work), begin(lab(3), work)]).toEqual([true, false, false]);
  expect(text()).toBe(`${mine}\n${partOf(3, "soluzione")}${partOf(4, "inizio").trimEnd()}\n`);
  begin(lab(5), work);
  expect(text()).toBe(`${mine}\n${partOf(3, "soluzione")}${partOf(4, "soluzione")}${partOf(5, "inizio").trimEnd()}\n`);
});

test("starting a part again leaves the others alone, and keeps a copy", () => {
  const mine = grownTo(4, undefined, "soluzione").replace("0.2", "0.1");
  const work = folder({ "esercizi/agente.mts": mine });
  expect(readFileSync(reset(lab(3), work), "utf8")).toBe(mine);
  expect(readFileSync(agentFile(work), "utf8")).toBe(mine.replace(partOf(3, "soluzione"), () => partOf(3, "inizio")));
  expect(reset(lab(3), work)).toBeNull();
});
