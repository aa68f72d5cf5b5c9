// Riordino: a folder's plan, to read, correct and approve.
import { homedir } from "node:os";
import { basename, dirname } from "node:path";
import { Hono } from "hono";
import { UserError } from "../../errors.ts";
import {
  checkFolder,
  checkSafe,
  correct,
  DUPLICATES,
  type Folder,
  folderAt,
  type Move,
  movesOf,
  type Plan,
  type PlannedFile,
  QUARANTINE,
  split,
  stemFor,
  undecided,
} from "../../tidy/index.ts";
import { fieldsOf, found, OUTDATED, reply } from "../forms.ts";
import { isActive, type Reporter } from "../jobs.ts";
import { Action, Folded, Form, Input, Select } from "../parts/form.tsx";
import { JobView } from "../parts/job.tsx";
import { Heading, type Markup, Page } from "../parts/page.tsx";
import { idOf, type Site } from "../site.ts";
import { applyPlan, makePlan, undoPlan } from "../tidying.ts";

/** An approval names the moves that were on the screen. */
const versionOf = (plan: Plan): string =>
  idOf(
    plan.folder,
    movesOf(plan).map(({ file, to, hash }) => [file, to, hash]),
  );
const fileId = (plan: Plan, { file }: PlannedFile): string => idOf(plan.folder, file);
const subfoldersOf = ({ categories }: Plan): string[] => [...categories.map(({ name }) => name), QUARANTINE];

function FileRow({ plan, item, to }: { plan: Plan; item: PlannedFile; to?: string }): Markup {
  const { file, choice } = item;
  const id = fileId(plan, item);
  const options = subfoldersOf(plan).map((name): [string, string] => [name, name]);
  return (
    <li id={`file-${id}`} class="row planned">
      <span class="what">
        <strong>{to && basename(to) !== file ? `${file} → ${basename(to)}` : file}</strong>
        <small>{choice?.reason}</small>
      </span>
      <Folded id={`cambia-${id}`} title="Cambia">
        <Form action={`/riordino/file/${id}`} class="stack">
          <Select
            label="Cartella"
            name="cartella"
            options={[["", "Lascialo dov'è"], ...options]}
            chosen={choice?.category ?? ""}
          />
          <Input label="Nome" name="nome" value={choice?.stem ?? split(file).stem} required />
          <button type="submit">Salva nel piano</button>
        </Form>
      </Folded>
    </li>
  );
}

function PlanView({ plan }: { plan: Plan }): Markup {
  const [moves, open] = [movesOf(plan), undecided(plan)];
  const rank = (subfolder: string): number => [DUPLICATES, QUARANTINE].indexOf(subfolder);
  const subfolders = [...new Set(moves.map(({ to }) => dirname(to)))].sort(
    (a, b) => rank(a) - rank(b) || a.localeCompare(b, "it"),
  );
  const row = (move: Move): Markup => <FileRow plan={plan} item={move} to={move.to} />;
  return (
    <>
      {subfolders.map((subfolder) => (
        <section>
          <h2>{subfolder}</h2>
          <ul class="rows">{moves.filter(({ to }) => dirname(to) === subfolder).map(row)}</ul>
        </section>
      ))}
      <section hidden={open.length === 0}>
        <h2>Restano dove sono</h2>
        <ul class="rows">
          {open.map((item) => (
            <FileRow plan={plan} item={item} />
          ))}
        </ul>
      </section>
      {plan.left.length > 0 && (
        <Folded id="lasciati" title={`File e cartelle che non tocco: ${plan.left.length}`}>
          <ul>
            {plan.left.map(({ file, reason }) => (
              <li>
                {file}: {reason}.
              </li>
            ))}
          </ul>
        </Folded>
      )}
      {moves.length > 0 && (
        <div class="actions">
          <Action action="/riordino/applica" values={{ versione: versionOf(plan) }} look="primary">
            Sposta {moves.length} file
          </Action>
          <span class="quiet">Non cancello niente, e potrai annullare.</span>
        </div>
      )}
    </>
  );
}

export function tidyPages(site: Site): Hono {
  let folder: Folder | undefined;
  let plan: Plan | undefined;
  function start(title: string, work: (job: Reporter) => Promise<unknown>): void {
    if (isActive(site.jobs.latest("riordino"))) throw new UserError("Aspetta che finisca il lavoro in corso.");
    plan = undefined;
    void site.jobs.add("riordino", title, async (job) => void (await work(job)));
  }
  return new Hono()
    .get("/riordino", (c) => {
      const job = site.jobs.latest("riordino");
      return c.html(
        <Page site={site} title="Riordino" section="riordino" shape="prose" live={site.jobs.revision}>
          <Heading title="Riordino">
            {folder && !isActive(job) && (
              <Action
                action="/riordino/annulla"
                values={{ cartella: folder.id }}
                ask={`Rimetto dov'erano i file dell'ultimo riordino di ${folder.path}?`}
              >
                Annulla l'ultimo riordino
              </Action>
            )}
          </Heading>
          <p>Divido in sottocartelle i file di una cartella. Prima ti mostro il piano, e puoi correggerlo.</p>
          <Form action="/riordino/piano" class="card inline">
            <Input label="Quale cartella?" name="cartella" value={folder?.path ?? "~/Downloads"} required />
            <button type="submit">Prepara il piano</button>
          </Form>
          <JobView job={job} />
          {plan && <PlanView plan={plan} />}
        </Page>,
      );
    })
    .post("/riordino/piano", async (c) => {
      const typed = ((await fieldsOf(c)).cartella ?? "").trim();
      if (!typed) throw new UserError("Indica la cartella da riordinare, per esempio ~/Downloads.");
      const wanted = folderAt(typed.replace(/^(["'])(.*)\1$/, "$2").replace(/^~(?=\/|$)/, homedir()));
      checkFolder(wanted);
      checkSafe(wanted, site.options.work);
      start("Il piano", async (job) => (plan = await makePlan(site, wanted, job)));
      folder = wanted;
      return reply(c);
    })
    .post("/riordino/file/:id", async (c) => {
      const [{ cartella, nome = "" }, current] = [await fieldsOf(c), found(plan, OUTDATED)];
      const item = found(
        current.items.find((one) => fileId(current, one) === c.req.param("id")),
        OUTDATED,
      );
      const category = subfoldersOf(current).find((name) => name === cartella);
      const stem = nome === split(item.file).stem ? undefined : stemFor(nome, item.file);
      if (category && stem === "") throw new UserError("Nel nome serve almeno una lettera o una cifra.");
      correct(item, category ? { category, stem } : undefined, site.workspace.emit);
      return reply(c);
    })
    .post("/riordino/applica", async (c) => {
      const [{ versione }, current, at] = [await fieldsOf(c), found(plan, OUTDATED), found(folder)];
      if (versione !== versionOf(current)) throw new UserError(OUTDATED);
      const moves = movesOf(current);
      start("Gli spostamenti", (job) => applyPlan(site, at, moves, job));
      return reply(c);
    })
    .post("/riordino/annulla", async (c) => {
      const at = found(folder?.id === (await fieldsOf(c)).cartella && folder, OUTDATED);
      start("L'annullamento", (job) => undoPlan(at, job));
      return reply(c);
    });
}
