// The gate's text. It is made from the changes alone, never from what the model said about them.
import { basename } from "node:path";
import type { Day } from "../calendar/days.ts";
import { sayWeekday } from "../text/italian.ts";
import { applied, type Change } from "./changes.ts";
import { occurrenceAfter, sayPeriod } from "./dates/recurrence.ts";
import { tasksOf, weightOf } from "./deviations.ts";
import { type Deviation, type Item, type Office, type Rows, rowOf, type Table } from "./rows.ts";
import { KINDS, sayDifference, sayProject, sayState, saySteps, sayWhen } from "./wording.ts";

/** A row for a person. */
type View = [heading: string, fields: Record<string, string>];

const procedureOf = (office: Office, id: number | null): string => `«${rowOf(office.procedure, id)?.nome}»`;

function sayRepeat({ ogni, data, stato }: Item): string {
  if (!ogni || !data || stato === "annullato") return "no";
  return `${sayPeriod(ogni)}; la volta dopo è ${sayWeekday(occurrenceAfter(ogni, data))}`;
}

const VIEWS: { [Name in Table]: (row: Rows[Name], office: Office, today: Day) => View } = {
  procedure: ({ nome, passi }) => [`Procedura «${nome}»`, { Passi: saySteps(passi) }],
  progetti: ({ nome, stato, procedura, passi }, office) => [
    `Progetto «${nome}»${procedura === null ? "" : `, dalla procedura ${procedureOf(office, procedura)}`}`,
    { Nome: nome, Stato: stato, Passi: saySteps(passi) },
  ],
  voci: (item, office, today) => [
    `${KINDS[item.tipo]} ${item.id} «${item.testo}», ${sayProject(office, item.progetto)}`,
    {
      Testo: item.testo,
      Progetto: sayProject(office, item.progetto),
      Stato: sayState(item),
      Data: sayWhen(item, today),
      "Si ripete": sayRepeat(item),
    },
  ],
  documenti: ({ id, percorso, impronta, progetto }, office) => [
    `Documento ${id} «${basename(percorso)}», ${sayProject(office, progetto)}`,
    { File: percorso, "Impronta del contenuto": impronta.slice(0, 12) },
  ],
  deviazioni: (deviation, office) => [
    `Deviazione da ${procedureOf(office, deviation.procedura)}: ${sayDifference(deviation)}`,
    { Variante: deviation.approvata ? "approvata, e offerta ai nuovi progetti" : "no" },
  ],
  osservazioni: ({ deviazione, progetto }, office) => [
    `Nel ${sayProject(office, progetto)}: ${sayDifference(rowOf(office.deviazioni, deviazione) as Deviation)}`,
    {},
  ],
};

/** The fields of a new row that its heading does not already give. */
const NEW_FIELDS: Partial<Record<Table, string[]>> = {
  procedure: ["Passi"],
  documenti: ["File"],
  voci: ["Data", "Si ripete"],
};

function linesOf<Name extends Table>(
  change: Change<Name>,
  from: Office,
  to: Office,
  today: Day,
  quoting: string,
): string[] {
  const view = (row: Rows[Name] | null, office: Office): View | null => row && VIEWS[change.table](row, office, today);
  const [was, is] = [view(change.before, from), view(change.after, to)];
  const said =
    is?.[1].Data === "nessuna"
      ? `! Hai detto «${change.words}», ma qui la data manca.`
      : `${quoting}: «${change.words}»`;
  const words = change.words ? [`    ${said}`] : [];
  if (!is) return [`− ${was?.[0]}`];
  if (!was) {
    const isNote = change.after && "tipo" in change.after && change.after.tipo === "memo" && !change.words;
    const fields = isNote ? [] : (NEW_FIELDS[change.table] ?? []).filter((name) => is[1][name] !== "no");
    return [`+ ${is[0]}`, ...fields.map((name) => `    ${name}: ${is[1][name]}`), ...words];
  }
  const fields = Object.keys(is[1]).filter((name) => was[1][name] !== is[1][name]);
  const edits = fields.flatMap((name) => {
    const [old, now] = [`    ${name}: ${was[1][name]}`, `→ ${is[1][name]}`];
    return old.length + now.length > 80 ? [old, `      ${now}`] : [`${old} ${now}`];
  });
  return [`~ ${was[0]}`, ...edits, ...words];
}

/** What a change leads to, where a person could not tell. */
function consequences({ table, before, after }: Change, from: Office, to: Office): string[] {
  if (table === "osservazioni") {
    const deviation = rowOf(to.deviazioni, (after ?? before)?.deviazione ?? null) as Deviation;
    return [`    Peso: ${weightOf(from, deviation)} → ${weightOf(to, deviation)}`];
  }
  if (table === "voci" && before?.data && after?.data) {
    if (after.data < before.data) return ["    ! La nuova data viene prima di quella attuale."];
    const next = after.ogni && after.ogni.dal !== after.data && occurrenceAfter(after.ogni, before.data);
    return next && next <= after.data ? [`    ! Così salta la volta di ${sayWeekday(next)}.`] : [];
  }
  if (table !== "progetti" || before?.stato !== "aperto" || after?.stato !== "chiuso") return [];
  const open = tasksOf(to, after).filter(({ stato }) => stato === "aperto");
  return open.length > 0 ? [`    Restano non fatti: ${open.map(({ testo }) => `«${testo}»`).join(", ")}`] : [];
}

export function describe(changes: Change[], office: Office, today: Day, quoting = "Hai detto"): string {
  const next = applied(office, changes);
  const lines = changes.flatMap((change) => [
    ...linesOf(change, office, next, today, quoting),
    ...consequences(change, office, next),
  ]);
  // A lone task with no date may have lost it on the way. A procedure's tasks never had one.
  return lines.filter((line) => changes.length === 1 || line !== "    Data: nessuna").join("\n");
}
