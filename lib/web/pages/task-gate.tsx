// The gate of a student's own task: its fields beside the document.
import { Hono } from "hono";
import type { Mark } from "../../deadlines/index.ts";
import { label } from "../../documents/types.ts";
import {
  approve,
  corrected,
  doubtsOf,
  EXAMPLES,
  isComplete,
  type OwnTask,
  type Sheet,
  sayValue,
  typedValue,
} from "../../tasks/index.ts";
import { fieldsOf, found, OUTDATED, reply } from "../forms.ts";
import { Form, Input } from "../parts/form.tsx";
import { markName } from "../parts/marked-text.tsx";
import { Heading, type Markup, Page } from "../parts/page.tsx";
import { Quoted } from "../parts/sources.tsx";
import { Viewer } from "../parts/viewer.tsx";
import { idOf, type Site } from "../site.ts";
import { addressOf, taskAt } from "./tasks.tsx";

const versionOf = (task: OwnTask, { cells }: Sheet): string => idOf(task.fields, cells);

/** A sheet that was read before the task's fields changed is no longer shown. */
function sheetAt({ sheets }: Site, task: OwnTask, id: string): Sheet {
  const sheet = sheets.get(task.name)?.get(id);
  const suits = sheet !== undefined && isComplete(task, sheet.cells);
  if (!suits) sheets.get(task.name)?.delete(id);
  return found(
    suits && sheet,
    "Questo documento non è più al cancello. Se non l'hai confermato, rileggilo dalla pagina del compito.",
  );
}

function marksOf({ fields }: OwnTask, { cells }: Sheet): Mark[] {
  return fields.flatMap(({ name }, index): Mark[] => {
    const source = cells[name]?.fonte;
    return source && "testo" in source
      ? [{ from: source.posizione, to: source.posizione + source.testo.length, kind: "valore", of: index }]
      : [];
  });
}

function Fields({ task, sheet, at }: { task: OwnTask; sheet: Sheet; at: string }): Markup {
  return (
    <div class="fields">
      {task.fields.map(({ name, kind }, index) => {
        const { valore, fonte } = sheet.cells[name] ?? {};
        return (
          <details id={`campo-${index}`} data-folds>
            <summary class="field" data-show={markName({ of: index })}>
              <span class="name">{name}</span>
              <span class={valore ? "value" : "value quiet"}>{sayValue(valore)}</span>
              {fonte && <Quoted source={fonte} />}
            </summary>
            <div class="editor">
              <Form
                id={`correggi-${index}`}
                action={`${at}/correggi`}
                values={{ versione: versionOf(task, sheet), campo: name }}
                class="inline"
              >
                <Input
                  label="Il valore giusto"
                  name="valore"
                  hint={`Per esempio ${EXAMPLES[kind]}, oppure - se non c'è.`}
                  required
                />
                <button type="submit">Applica</button>
              </Form>
            </div>
          </details>
        );
      })}
    </div>
  );
}

export function taskGatePages(site: Site): Hono {
  return new Hono()
    .get("/compito/:name/cancello/:id", async (c) => {
      const task = await taskAt(site, c.req.param("name"));
      const sheet = sheetAt(site, task, c.req.param("id"));
      const at = `${addressOf(task.name)}/cancello/${c.req.param("id")}`;
      return c.html(
        <Page site={site} title={label(sheet.document)} section="compiti" shape="split">
          <div class="side">
            <section id="panel" class="panel" aria-label="I dati letti">
              <Heading title={label(sheet.document)} back={[addressOf(task.name), task.title]} />
              <div id="doubts">
                {doubtsOf(task, sheet, site.options.today()).map(({ text }) => (
                  <p class="notice warn">
                    <strong>Dubbio.</strong> {text}
                  </p>
                ))}
              </div>
              <Fields task={task} sheet={sheet} at={at} />
            </section>
            <div id="decision" class="decision">
              <Form id="conferma" action={`${at}/conferma`} values={{ versione: versionOf(task, sheet) }}>
                <span>I dati corrispondono al documento?</span>
                <button type="submit" class="primary" data-deliberate disabled>
                  Sì, conferma
                </button>
                <a class="button" href={addressOf(task.name)}>
                  Più tardi
                </a>
              </Form>
            </div>
          </div>
          <Viewer
            site={site}
            documents={[sheet.document]}
            marks={marksOf(task, sheet)}
            asText={Boolean(c.req.query("testo"))}
          />
        </Page>,
      );
    })
    .post("/compito/:name/cancello/:id/:action{correggi|conferma}", async (c) => {
      const { name, id, action } = c.req.param();
      const [task, { versione, campo, valore = "" }] = [await taskAt(site, name), await fieldsOf(c)];
      const [sheet, waiting, home] = [sheetAt(site, task, id), found(site.sheets.get(name)), addressOf(name)];
      if (versione !== versionOf(task, sheet)) return reply(c, { errore: OUTDATED, vai: `${home}/cancello/${id}` });
      if (action === "correggi") {
        const field = found(task.fields.find((one) => one.name === campo));
        waiting.set(id, corrected(sheet, field, typedValue(field, valore), site.workspace));
        return reply(c, { detto: "Corretto. Va ancora confermato." });
      }
      await approve(task, sheet, "persona", site.workspace);
      waiting.delete(id);
      const [next] = waiting.keys();
      return reply(c, {
        vai: next ? `${home}/cancello/${next}` : home,
        detto: `Confermato «${label(sheet.document)}».`,
      });
    });
}
