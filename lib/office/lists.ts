import type { Day } from "../calendar/days.ts";
import type { Row } from "../deadlines/index.ts";
import { outlineOf, sayCautions, sayStanding, titleOf, whatIsDue } from "../deadlines/index.ts";
import { sayWeekday } from "../text/italian.ts";
import { sayPeriod } from "./dates/recurrence.ts";
import { tasksOf, weightOf } from "./deviations.ts";
import { type Item, type Office, type Project, rowOf } from "./rows.ts";
import { sayDifference, sayItem, sayState, saySteps, sayWhen } from "./wording.ts";

export const LISTS = ["tutto", "progetti", "compiti", "scadenze", "memo", "documenti", "procedure"] as const;
export type ListName = (typeof LISTS)[number];

export interface Scope {
  office: Office;
  work: string;
  today: Day;
  threshold: number;
  project?: Project | undefined;
  until?: Day | undefined;
  /** False leaves the contracts out. */
  contracts?: boolean;
}

export function itemLine(office: Office, item: Item, today: Day): string {
  if (item.stato !== "aperto") return `${sayItem(office, item)} · ${sayState(item)}`;
  return [sayItem(office, item), item.data && sayWhen(item, today), item.ogni && sayPeriod(item.ogni)]
    .filter(Boolean)
    .join(" · ");
}

/** In one project, its whole history in the procedure's order. Elsewhere, what is open, the most urgent first. */
function items({ office, project, today, until }: Scope, kind: Item["tipo"]): string[] {
  const isLive = ({ stato, progetto }: Item): boolean =>
    stato === "aperto" && rowOf(office.progetti, progetto)?.stato !== "chiuso";
  const place = ({ testo }: Item): number => (project?.passi.indexOf(testo) ?? -1) + 1 || Number.MAX_SAFE_INTEGER;
  return office.voci
    .filter((item) => item.tipo === kind && (project ? item.progetto === project.id : isLive(item)))
    .filter(({ data }) => !until || (data !== null && data <= until))
    .sort((a, b) => place(a) - place(b) || (a.data ?? "9").localeCompare(b.data ?? "9"))
    .map((item) => itemLine(office, item, today));
}

/** Something with a date: an item, or else a contract. */
export interface Due {
  day: Day;
  lines: string[];
  item?: Item;
}

/** Every open item with a date, even in a closed project, and every contract with one. A limit hides no warning. */
export async function dueIn(scope: Scope): Promise<{ alerts: string[]; due: Due[] }> {
  const { office, project, work, today, until } = scope;
  const own = office.voci
    .filter(({ stato, data, progetto }) => stato === "aperto" && data && (!project || progetto === project.id))
    .sort((a, b) => (a.ora ?? "").localeCompare(b.ora ?? ""))
    .map((item) => ({ day: item.data as Day, lines: [itemLine(office, item, today)], item }));
  // The contracts are counted afresh from their own archive: the office keeps no copy that could go stale.
  const agenda = project || scope.contracts === false ? { today, rows: [], pending: [] } : await whatIsDue(work, today);
  const dayOf = ({ dates, sent, outcome }: Row): Day | null =>
    outcome === "disdetta" && !sent ? dates.data_prudente : (dates.prossima_scadenza ?? dates.scadenza);
  const theirs = agenda.rows.flatMap((row) => {
    const day = dayOf(row);
    const about = `Contratto ${titleOf(row)} · ${sayStanding(row, today).join(" ")}`;
    const lines = [about, ...sayCautions(row).map((caution) => `  ! ${caution}`)];
    return day && (day >= today || row.outcome === "disdetta") ? [{ day, lines }] : [];
  });
  const due = [...own, ...theirs].filter(({ day }) => !until || day <= until);
  return {
    alerts: outlineOf(agenda).alerts.map(({ subject, text }) => `${subject}: ${text}`),
    due: due.sort((a, b) => a.day.localeCompare(b.day)),
  };
}

async function deadlines(scope: Scope): Promise<string[]> {
  const { alerts, due } = await dueIn(scope);
  return [...alerts.map((alert) => `! ${alert}`), ...due.flatMap(({ lines }) => lines)];
}

export function progressOf(office: Office, project: Project): { done: number; total: number } {
  const tasks = tasksOf(office, project).filter(({ stato }) => stato !== "annullato");
  return { done: tasks.filter(({ stato }) => stato === "fatto").length, total: tasks.length };
}

export function projectLine(office: Office, project: Project): string {
  const { done, total } = progressOf(office, project);
  return `Progetto «${project.nome}» · ${project.stato} · compiti fatti: ${done} su ${total}`;
}

function procedures({ office, threshold }: Scope): string[] {
  return office.procedure.flatMap(({ id, nome, passi }) => [
    `Procedura «${nome}»: ${saySteps(passi)}`,
    ...office.deviazioni
      .filter((one) => one.procedura === id && (one.approvata || weightOf(office, one) > 0))
      .map((one) => {
        const weight = weightOf(office, one);
        const waiting = weight >= threshold ? " · da approvare con /varianti" : "";
        return one.approvata
          ? `  Variante approvata: ${sayDifference(one)} · peso ${weight}`
          : `  Deviazione: ${sayDifference(one)} · peso ${weight} su ${threshold}${waiting}`;
      }),
  ]);
}

const LINES: Record<Exclude<ListName, "tutto">, (scope: Scope) => string[] | Promise<string[]>> = {
  progetti: ({ office, project }) => (project ? [project] : office.progetti).map((one) => projectLine(office, one)),
  scadenze: deadlines,
  compiti: (scope) => items(scope, "compito"),
  memo: (scope) => items(scope, "memo"),
  documenti: ({ office, project }) =>
    office.documenti
      .filter(({ progetto }) => !project || progetto === project.id)
      .map(({ id, percorso }) => `Documento ${id}: ${percorso}`),
  procedure: procedures,
};

export async function list(name: ListName, scope: Scope): Promise<string> {
  const all = Object.keys(LINES).filter((one) => one !== "procedure" || !scope.project) as (keyof typeof LINES)[];
  const lines: string[] = [];
  for (const one of name === "tutto" ? all : [name]) {
    // A task with a date is among the deadlines already.
    const found = (await LINES[one](scope)).filter((line) => !lines.includes(`  ${line}`));
    if (found.length === 0 && name === "tutto") continue;
    const dated = ["scadenze", "compiti", "memo"].includes(one);
    const limit = scope.until && dated ? ` entro ${sayWeekday(scope.until)}` : "";
    lines.push(`${one.charAt(0).toUpperCase()}${one.slice(1)}${limit}`);
    lines.push(...(found.length > 0 ? found : ["Niente."]).map((line) => `  ${line}`));
  }
  return lines.join("\n") || "Non c'è ancora niente.";
}
