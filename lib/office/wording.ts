// What the gate, the lists and the search say about a row, so that all three say the same.
import { type Day, daysBetween } from "../calendar/days.ts";
import { isWorkingDay } from "../calendar/holidays.ts";
import { sayDistance, sayWeekday } from "../text/italian.ts";
import type { Difference } from "./deviations.ts";
import { type Item, type Office, rowOf } from "./rows.ts";

export const KINDS = { compito: "Compito", scadenza: "Scadenza", memo: "Memo" };

export function sayState({ tipo, stato }: Item): string {
  return tipo === "scadenza" ? stato.replace(/o$/, "a") : stato;
}

/** With its weekday and its distance: a person who meant another day notices at least one of the three. */
export function sayWhen({ data: day, ora }: Pick<Item, "data" | "ora">, today: Day): string {
  if (!day) return "nessuna";
  const late = daysBetween(day, today);
  const distance = late > 0 ? `GIÀ PASSATA, ${late === 1 ? "ieri" : `${late} giorni fa`}` : sayDistance(day, today);
  return `${sayWeekday(day)}${ora ? `, ore ${ora}` : ""} (${distance}${isWorkingDay(day) ? "" : ", non lavorativo"})`;
}

export function sayProject({ progetti }: Office, id: number | null): string {
  return id === null ? "nessun progetto" : `progetto «${rowOf(progetti, id)?.nome}»`;
}

export function sayItem(office: Office, { id, tipo, testo, progetto }: Item): string {
  return `${KINDS[tipo]} ${id} «${testo}»${progetto === null ? "" : ` (${sayProject(office, progetto)})`}`;
}

export function saySteps(steps: string[]): string {
  return steps.map((step, index) => `${index + 1}. ${step}`).join("; ") || "nessuno";
}

export function sayDifference({ tipo, passo, dopo }: Difference): string {
  if (tipo === "mancante") return `manca «${passo}»`;
  const place = dopo === null ? "all'inizio" : `dopo «${dopo}»`;
  return `${tipo === "in_piu" ? "in più" : "fuori ordine"} «${passo}», ${place}`;
}

/** The lines of a gate or a list that must stand out: a warning, or what a person checks before saying yes. */
export function emphasisOf(line: string): "warning" | "key" | undefined {
  if (/^ *! |GIÀ PASSATA/.test(line)) return "warning";
  return /^ +(?:Data:|Hai detto:|Sul foglio:|→)/.test(line) ? "key" : undefined;
}
