// What code proposes by itself. The model has no tool for it, and `--si` does not reach it: only a person says yes.
import { added, type Change, edited } from "./changes.ts";
import { NEVER } from "./dates/when.ts";
import { type Difference, sameTask, tasksOf, weightOf } from "./deviations.ts";
import { type Deviation, type Item, nextId, type Office, type Project, rowOf } from "./rows.ts";

export interface Offer {
  /** The name under which it passes the gate and enters the log. */
  name: "approva_variante" | "usa_variante";
  title: string;
  /** Planned when its turn comes, because an offer accepted just before may have changed the rows. */
  plan(office: Office): Change[];
}

/** The steps with a variant worked in. They stay as they are if it no longer fits them. */
export function withVariant(steps: string[], { tipo, passo, dopo }: Difference): string[] {
  const present = steps.includes(passo) || (tipo === "in_piu" && steps.some((step) => sameTask(step, passo)));
  if (present === (tipo === "in_piu")) return steps;
  const others = steps.filter((step) => step !== passo);
  if (tipo === "mancante") return others;
  const place = dopo === null ? 0 : others.indexOf(dopo) + 1;
  if (dopo !== null && place === 0) return tipo === "in_piu" ? [...others, passo] : steps;
  return [...others.slice(0, place), passo, ...others.slice(place)];
}

export function taskFor(step: string, id: number, progetto: number): Item {
  return { id, tipo: "compito", testo: step, ...NEVER, stato: "aperto", progetto, ordine: null };
}

function take(office: Office, projectId: number, variant: Deviation): Change[] {
  const project = rowOf(office.progetti, projectId) as Project;
  const steps = edited("progetti", project, { passi: withVariant(project.passi, variant) });
  if (steps.length === 0 || variant.tipo === "fuori_ordine") return steps;
  const tasks = tasksOf(office, project);
  if (variant.tipo === "mancante") {
    const task = tasks.find(({ testo, stato }) => testo === variant.passo && stato === "aperto");
    return [...steps, ...(task ? edited("voci", task, { stato: "annullato" }) : [])];
  }
  if (tasks.some(({ testo }) => sameTask(testo, variant.passo))) return steps;
  return [...steps, added("voci", taskFor(variant.passo, nextId(office.voci), project.id))];
}

/** The approved variants that a project could still take. */
export function variantsFor(office: Office, project: Project): Offer[] {
  return office.deviazioni
    .filter(({ approvata, procedura }) => approvata && procedura === project.procedura)
    .map((variant) => ({
      name: "usa_variante",
      title: `La procedura ha una variante approvata, vista in ${sayProjects(weightOf(office, variant))}. Posso usarla qui.`,
      plan: (now) => take(now, project.id, variant),
    }));
}

function sayProjects(count: number): string {
  return `${count} ${count === 1 ? "progetto" : "progetti"}`;
}

/** The deviations that have reached the threshold and wait for a person; with `project`, only those that it showed. */
export function proposals(office: Office, threshold: number, project?: Project): Offer[] {
  const seenIn = (deviation: Deviation): number[] =>
    office.osservazioni.filter(({ deviazione }) => deviazione === deviation.id).map(({ progetto }) => progetto);
  return office.deviazioni
    .filter((one) => !one.approvata && weightOf(office, one) >= threshold)
    .filter((one) => !project || seenIn(one).includes(project.id))
    .map((deviation) => {
      const names = seenIn(deviation).map((id) => `«${rowOf(office.progetti, id)?.nome}»`);
      return {
        name: "approva_variante",
        title: `Propongo una variante: è andata così in ${sayProjects(names.length)} (${names.join(", ")}).`,
        plan: () => edited("deviazioni", deviation, { approvata: true }),
      };
    });
}

/** What follows from a message's changes: a new project is offered the variants, and a closed one may bring one. */
export function offersAfter(changes: Change[], office: Office, threshold: number): Offer[] {
  return changes.flatMap((change) => {
    if (change.table !== "progetti" || !change.after) return [];
    if (!change.before) return variantsFor(office, change.after);
    return change.before.stato === "aperto" && change.after.stato === "chiuso"
      ? proposals(office, threshold, change.after)
      : [];
  });
}
