import { DIAGNOSES } from "../../measure/diagnosis.ts";
import type { Report } from "../../measure/report.ts";
import { isRight } from "../../measure/score.ts";
import { nameOf, type Summary } from "../../measure/summary.ts";
import { rowsOf } from "../../measure/table.ts";
import type { CommonOptions } from "../options.ts";
import {
  columnWidths,
  command,
  print,
  printJson,
  printTable,
  printWrapped,
  quoted,
  shortPath,
  width,
} from "../terminal.ts";

/** The table in parts, so that each fits a terminal. The first two columns name the row in each. */
const PARTS = [
  [2, 3, 4],
  [5, 6, 7],
  [8, 9, 10],
];

function showCauses(cell: Summary): void {
  const marks = cell.prove.flatMap((trial) => trial.voti.map((mark) => ({ ...mark, log: trial.registro })));
  for (const [index, [diagnosis, count]] of Object.entries(cell.diagnosi).entries()) {
    const own = marks.filter((mark) => mark.diagnosi === diagnosis);
    const [example] = own;
    const caught = own.filter(({ voto }) => isRight(voto)).length;
    if (index === 0) print([{ text: `\nErrori di «${nameOf(cell)}»`, style: "bold" }]);
    const cause = `${DIAGNOSES[diagnosis as keyof typeof DIAGNOSES]}${caught > 0 ? ` (corretti dai controlli: ${caught})` : ""}`;
    printWrapped(
      `${cause}. Per esempio ${example?.caso}, riga ${example?.riga} di:`,
      `${String(count).padStart(3)} × `,
    );
    print([{ text: `      ${command(`registro ${quoted(shortPath(example?.log ?? ""))}`)}`, style: "dim" }]);
  }
}

export function showReport(report: Report, page: string, { json }: CommonOptions): void {
  if (json) {
    printJson({ ...report, rapporto: page });
    return;
  }
  print([{ text: `\n${report.titolo}`, style: "bold" }]);
  printWrapped(report.condizioni, "", "dim");
  const rows = rowsOf(report.righe);
  const pick = (columns: number[]): string[][] => rows.map((row) => [0, 1, ...columns].map((at) => row[at] ?? ""));
  const [rights = [], ...rest] = PARTS;
  const fits = columnWidths(pick(rest.flat())).reduce((total, column) => total + column + 2) <= width();
  for (const columns of fits ? [rights, rest.flat()] : PARTS) {
    print();
    printTable(pick(columns));
  }
  printWrapped(
    "Tra parentesi, l'intervallo di Wilson al 95%. Tempo e token (letti + scritti) sono mediane.",
    "",
    "dim",
  );
  if (report.dettaglio) {
    print();
    printTable(report.dettaglio);
  }

  const [only, ...others] = report.righe;
  const missed = Object.entries(only?.casi ?? {}).filter(([, right]) => right < (only?.prove.length ?? 0));
  if (only && others.length === 0 && missed.length > 0) {
    print();
    printTable([
      ["Casi non sempre giusti", "Prove giuste"],
      ...missed.map(([name, n]) => [name, `${n}/${only.prove.length}`]),
    ]);
  }
  for (const cell of report.righe) showCauses(cell);
  print();
  for (const sentence of report.verdetto) printWrapped(sentence, "• ");
  print(`\nRapporto con grafici e registri, da aprire nel browser:\n${shortPath(page)}`);
}
