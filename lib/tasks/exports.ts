// The note and the table that code makes of a task's approved documents.
import { theDay } from "../text/italian.ts";
import { asMarkdownText } from "../text/markdown.ts";
import { forExcel } from "../text/spreadsheet.ts";
import type { OwnTask, Values } from "./task.ts";
import { sayValue, type Value } from "./values.ts";

export interface Row {
  file: string;
  verified: boolean;
  values: Values;
}

export function sayRow({ note, fields, counts }: OwnTask, { values }: Row): string {
  const line = note || [...fields, ...counts].map(({ name }) => `${name}: {${name}}`).join("; ");
  return line.replace(/(\b(?:il|al|dal|del) )?\{([^{}]*)\}/g, (_, article: string | undefined, name: string) => {
    const value = values[name];
    // "Il 7 marzo", but "l'8 marzo".
    if (article && value?.tipo === "data") return theDay(value.valore, article.trim() as "il");
    return (article ?? "") + (value ? sayValue(value) : `(manca: ${name})`);
  });
}

/** A sum for each column in euros. It says how many rows it leaves out. */
export function totalsOf({ fields, counts }: OwnTask, rows: Row[]): string[] {
  return [...fields, ...counts].flatMap(({ name, kind }) => {
    const sums = rows.map(({ values }) => values[name]?.valore).filter((valore) => typeof valore === "number");
    if (kind !== "euro" || sums.length === 0) return [];
    const total = sayValue({ tipo: kind, valore: Math.round(100 * sums.reduce((a, b) => a + b)) / 100 });
    return `Somma di «${name}»: ${total}${sums.length < rows.length ? ` (manca in ${rows.length - sums.length} su ${rows.length})` : ""}.`;
  });
}

export function noteOf(task: OwnTask, rows: Row[]): string {
  const lines = rows.map(
    (row) => `- ${asMarkdownText(`${sayRow(task, row)} (${row.file}${row.verified ? "" : ", non verificato"})`)}`,
  );
  return `${[`# ${asMarkdownText(task.title)}`, lines.join("\n"), ...totalsOf(task, rows)].join("\n\n")}\n`;
}

export function tableOf({ fields, counts }: OwnTask, rows: Row[]): string {
  const names = [...fields, ...counts].map(({ name }) => name);
  function cell(value: Value | null | undefined): string | number {
    if (value?.tipo === "data") return value.valore.split("-").reverse().join("/");
    return typeof value?.valore === "number" ? value.valore : value ? sayValue(value) : "";
  }
  const lines = rows.map(({ file, values, verified }) => [
    file,
    ...names.map((name) => cell(values[name])),
    verified ? "sì" : "no",
  ]);
  return forExcel([["file", ...names, "verificato"], ...lines]);
}
