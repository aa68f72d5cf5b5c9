// A lesson's two labs: the worksheet, filled in here, and the one with code, written in an editor and checked here.
import { Hono } from "hono";
import {
  answerBlank,
  answersIn,
  type Blank,
  begin,
  checkLab,
  formOf,
  type Lab,
  labOf,
  nextHints,
  ownFile,
  recordedLogs,
  revealSolution,
} from "../../course/index.ts";
import { oneLine } from "../../text/one-line.ts";
import { fieldsOf, found, reply } from "../forms.ts";
import { Action, Form, Input } from "../parts/form.tsx";
import { markdown } from "../parts/markdown.ts";
import { type Markup, Page } from "../parts/page.tsx";
import type { Site } from "../site.ts";
import { LessonHeading, lessonAt, NextStep } from "./course.tsx";

/** What the lab with code last had to show. The student's work itself is in their file. */
interface Feedback {
  checked?: Awaited<ReturnType<typeof checkLab>>;
  hints?: string[];
  solution?: string;
}

function Brief({ site, lab }: { site: Site; lab: Lab }): Markup {
  const [other, words] =
    lab.tipo === "scheda"
      ? ["codice", "Sai programmare? Fai il laboratorio con il codice."]
      : ["scheda", "Non programmi? Fai il laboratorio senza codice."];
  return (
    <div class="lesson">
      <h2>{lab.titolo}</h2>
      {markdown(lab.consegna.join("\n\n"), site.options.program)}
      <p>
        <a href={`/corso/${lab.lesson}/${other}`}>{words}</a>
      </p>
    </div>
  );
}

/** Where the answer is found. One of the course's logs opens here, and any other command in a terminal. */
function Where({ blank: { comando }, program }: { blank: Blank; program: string }): Markup {
  const log = comando?.match(/^registro (\S+)/)?.[1] ?? "";
  return (
    <p class="quiet" hidden={!comando}>
      {recordedLogs().has(log) ? (
        <a href={`/registri/${log}?passo=tutti`} target="_blank" rel="noopener">
          Apri il registro «{log}» in un'altra scheda
        </a>
      ) : (
        <>
          Nel Terminale: <code>{program + comando}</code>
        </>
      )}
    </p>
  );
}

function Results({ checked, hints = [], solution, program }: Feedback & { program: string }): Markup {
  return (
    <div id="results" class="lesson">
      {checked?.results.map(({ titolo, superato, messaggio }) => (
        <p class={superato ? "notice good" : "notice bad"}>
          <strong>
            {superato ? "✓" : "✗"} {titolo}
          </strong>
          {messaggio && `\n${messaggio}`}
        </p>
      ))}
      {checked?.output && <p class="notice">{`Il tuo codice ha stampato:\n${checked.output}`}</p>}
      {markdown(hints.join("\n\n"), program)}
      {solution && markdown(`~~~~ts\n${solution}\n~~~~`, program)}
    </div>
  );
}

export function labPages(site: Site): Hono {
  const { work, signal, program } = site.options;
  const feedback = new Map<number, Feedback>();
  const blanksOf = (lab: Lab): Blank[] => (lab.tipo === "scheda" ? lab.domande : []);
  return new Hono()
    .get("/corso/:number/scheda", (c) => {
      const lesson = lessonAt(c.req.param("number"));
      const lab = labOf(lesson.number, "scheda");
      const answers = answersIn(blanksOf(lab), ownFile(lab, work));
      return c.html(
        <Page site={site} title={lab.titolo} section="corso" shape="prose">
          <LessonHeading site={site} lesson={lesson} step="lab" />
          <Brief site={site} lab={lab} />
          {blanksOf(lab).map((blank, index) => {
            const { typed = "", right = false, comment = "" } = answers[index] ?? {};
            return (
              <section id={`domanda-${index}`} class="card">
                <Form id={`risposta-${index}`} action={c.req.path} values={{ indice: index }} class="inline">
                  <Input
                    label={`${index + 1}. ${blank.domanda}`}
                    name="risposta"
                    value={typed}
                    hint={`Scrivi ${formOf(blank)}.`}
                    required
                  />
                  <button type="submit">Controlla</button>
                </Form>
                <Where blank={blank} program={program} />
                <div role="status">
                  {typed && (
                    <p
                      class={right ? "notice good" : "notice warn"}
                    >{`${right ? "Giusto." : "Non ancora."} ${comment}`}</p>
                  )}
                </div>
              </section>
            );
          })}
          {answers.every(({ right }) => right) && <NextStep site={site} from={lesson.number} />}
        </Page>,
      );
    })
    .post("/corso/:number/scheda", async (c) => {
      const lab = labOf(lessonAt(c.req.param("number")).number, "scheda");
      const { indice, risposta = "" } = await fieldsOf(c);
      begin(lab, work);
      answerBlank(found(blanksOf(lab)[Number(indice)]), Number(indice), ownFile(lab, work), oneLine(risposta));
      return reply(c, (await checkLab(lab, work, signal)).passed ? { detto: "Laboratorio superato." } : {});
    })
    .get("/corso/:number/codice", (c) => {
      const lesson = lessonAt(c.req.param("number"));
      const lab = labOf(lesson.number, "codice", work);
      begin(lab, work);
      return c.html(
        <Page site={site} title={lab.titolo} section="corso" shape="prose">
          <LessonHeading site={site} lesson={lesson} step="lab" />
          <Brief site={site} lab={lab} />
          <p class="notice">
            Apri nel tuo editor <code>{ownFile(lab, work)}</code>, salva, e torna qui.
          </p>
          <div class="actions">
            <Action action={c.req.path} look="primary">
              Controlla il mio file
            </Action>
            <Action action={c.req.path} values={{ voglio: "aiuto" }}>
              Un suggerimento
            </Action>
            <Action
              action={c.req.path}
              values={{ voglio: "soluzione" }}
              look="quiet"
              ask="Ti mostro la soluzione? Il tuo file resta com'è."
            >
              Mostra la soluzione
            </Action>
          </div>
          <Results {...feedback.get(lesson.number)} program={program} />
          {feedback.get(lesson.number)?.checked?.passed && <NextStep site={site} from={lesson.number} />}
        </Page>,
      );
    })
    .post("/corso/:number/codice", async (c) => {
      const [lab, { voglio }] = [labOf(lessonAt(c.req.param("number")).number, "codice", work), await fieldsOf(c)];
      begin(lab, work);
      const shown = feedback.get(lab.lesson) ?? {};
      if (voglio === "aiuto") shown.hints = await nextHints(lab, work);
      else if (voglio === "soluzione") shown.solution = await revealSolution(lab, work);
      else shown.checked = await checkLab(lab, work, signal);
      feedback.set(lab.lesson, shown);
      return reply(c);
    });
}
