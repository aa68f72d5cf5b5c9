// A student at work on a lab. Each step is noted in their progress.
import { isStored, readText, writeWhole } from "../store.ts";
import { ownPartsBefore } from "./agent-file.ts";
import { type Checked, checkCode } from "./check.ts";
import type { LabResult } from "./lab-result.ts";
import { type Lab, ownFile, textOf } from "./labs.ts";
import { changeRecord, type LabRecord, readProgress, recordOf } from "./progress.ts";
import type { Job } from "./runner.ts";
import { adviceOn, answerIn, type Blank, isRightAnswer, markSheet, withAnswer } from "./worksheet.ts";

async function changeLabRecord(
  lab: Lab,
  work: string,
  change: (record: LabRecord) => Partial<LabRecord>,
): Promise<LabRecord> {
  const lesson = await changeRecord(work, lab.lesson, (record) => {
    const before = record[lab.tipo] ?? { superato: false, suggerimenti: 0, soluzione_vista: false };
    record[lab.tipo] = { ...before, ...change(before) };
  });
  return lesson[lab.tipo] as LabRecord;
}

/** One more hint each time. On a worksheet, the hints of the questions that are still open. */
export async function nextHints(lab: Lab, work: string): Promise<string[]> {
  const { suggerimenti: asked } = await changeLabRecord(lab, work, (record) => ({
    suggerimenti: record.suggerimenti + 1,
  }));
  if (lab.tipo === "codice")
    return lab.suggerimenti
      .slice(0, asked)
      .map((hint, i) => `Suggerimento ${i + 1} di ${lab.suggerimenti.length}. ${hint}`);
  const results = markSheet(lab.domande, readText(ownFile(lab, work)));
  return lab.domande.flatMap(({ suggerimento }, i) =>
    results[i]?.superato ? [] : `Domanda ${i + 1}. ${suggerimento}`,
  );
}

export async function revealSolution(lab: Lab, work: string): Promise<string> {
  await changeLabRecord(lab, work, () => ({ soluzione_vista: true }));
  return textOf(lab, "soluzione");
}

/** A part of the agent may fail only because an earlier one does. */
function unfinishedBefore(lab: Lab, work: string): LabResult[] {
  const progress = readProgress(work);
  return ownPartsBefore(lab.lesson, readText(ownFile(lab, work)))
    .filter((lesson) => !recordOf(progress, lesson).codice?.superato)
    .map((lesson) => ({
      titolo: `Il pezzo della lezione ${lesson} non ha ancora superato i suoi controlli`,
      superato: false,
      messaggio: `L'errore può essere lì: finisci prima il lab ${lesson}.`,
    }));
}

/** Checks the student's file. With `live`, code that passes is then tried on a real model. */
export async function checkLab(
  lab: Lab,
  work: string,
  signal: AbortSignal,
  live?: Job["live"],
): Promise<Checked & { passed: boolean }> {
  const file = ownFile(lab, work);
  const checked =
    lab.tipo === "scheda"
      ? { results: markSheet(lab.domande, readText(file)), output: "" }
      : await checkCode(lab, file, signal, { live });
  const passed = checked.results.every(({ superato }) => superato);
  if (!passed && lab.grows) checked.results.push(...unfinishedBefore(lab, work));
  await changeLabRecord(lab, work, (record) => ({ superato: record.superato || passed }));
  return { ...checked, passed };
}

/** Whether a worksheet's file already has the right answer to its question number `index`. */
export function isAnswered(blank: Blank, index: number, file: string): boolean {
  return isRightAnswer(blank, answerIn(readText(file), index));
}

/** What the student has written so far. A worksheet that they have not begun has no answers. */
export function answersIn(blanks: Blank[], file: string): { typed: string; right: boolean; comment: string }[] {
  const sheet = isStored(file) ? readText(file) : "";
  return blanks.map((blank, index) => {
    const typed = answerIn(sheet, index);
    return { typed, ...judge(blank, typed) };
  });
}

function judge(blank: Blank, typed: string): { right: boolean; comment: string } {
  const right = isRightAnswer(blank, typed);
  return { right, comment: right ? blank.spiegazione : adviceOn(blank, typed) };
}

/** Writes an answer in a worksheet's file. `comment` explains a right answer, or helps with a wrong one. */
export function answerBlank(
  blank: Blank,
  index: number,
  file: string,
  typed: string,
): { right: boolean; comment: string } {
  writeWhole(file, withAnswer(readText(file), index, typed));
  return judge(blank, typed);
}
