// Every route, behind the guard.
import { Hono, type MiddlewareHandler } from "hono";
import { hasArchive } from "../deadlines/index.ts";
import { checkLimit } from "../documents/problems.ts";
import { sayError, UserError } from "../errors.ts";
import { assets } from "./assets.ts";
import type { Status } from "./browser/protocol.ts";
import { found, NotFound, reply } from "./forms.ts";
import { guard, type Key, protectiveHeaders } from "./guard.ts";
import type { Job } from "./jobs.ts";
import { comparePages } from "./pages/compare.tsx";
import { contractPages } from "./pages/contract.tsx";
import { contractActions } from "./pages/contract-actions.ts";
import { coursePages } from "./pages/course.tsx";
import { deadlinePages } from "./pages/deadlines.tsx";
import { documentPages } from "./pages/documents.tsx";
import { drillPages } from "./pages/drill.tsx";
import { firmPages } from "./pages/firm.tsx";
import { gatePages } from "./pages/gate.tsx";
import { gateActions } from "./pages/gate-actions.ts";
import { labPages } from "./pages/lab.tsx";
import { letterPages } from "./pages/letter.tsx";
import { logPages } from "./pages/logs.tsx";
import { modelPages } from "./pages/model.tsx";
import { officePages } from "./pages/office.tsx";
import { pictures } from "./pages/pictures.ts";
import { quizPages } from "./pages/quiz.tsx";
import { taskActions } from "./pages/task-actions.ts";
import { taskGatePages } from "./pages/task-gate.tsx";
import { taskPages } from "./pages/tasks.tsx";
import { tidyPages } from "./pages/tidy.tsx";
import { Page } from "./parts/page.tsx";
import type { Site } from "./site.ts";

const PAGES = [
  ...[documentPages, gatePages, gateActions, pictures],
  ...[deadlinePages, contractPages, contractActions, letterPages, firmPages],
  ...[taskPages, taskActions, taskGatePages],
  ...[officePages, tidyPages],
  ...[coursePages, quizPages, labPages, drillPages, logPages, comparePages, modelPages],
];

/** Direction marks could make a file's name, or a date, read backwards. A space in their place keeps every position. */
const withoutDirectionMarks: MiddlewareHandler = async (c, next) => {
  await next();
  if (!/^(text\/html|application\/json)/.test(c.res.headers.get("Content-Type") ?? "")) return;
  c.res = new Response((await c.res.text()).replace(/[\u202a-\u202e\u2066-\u2069]/g, " "), c.res);
};

/** A request that is too large is refused before it is read. Browsers always state the length. */
const withinLimit: MiddlewareHandler = (c, next) => {
  checkLimit("fileBytes", Number(c.req.header("Content-Length") ?? Number.POSITIVE_INFINITY));
  return next();
};

export function appFor(site: Site, key: Key): Hono {
  const { jobs, inbox } = site;
  const app = new Hono().use(protectiveHeaders, guard(key), withoutDirectionMarks);
  app.post("*", withinLimit, async (_, next) => {
    await next();
    jobs.revision += 1;
  });
  app.route("/", assets());
  for (const pages of PAGES) app.route("/", pages(site));

  app.get("/", (c) => c.redirect(hasArchive(site.options.work) ? "/scadenze" : "/documenti"));
  app.get("/stato", (c) => c.json({ revisione: jobs.revision, in_attesa: inbox.count } satisfies Status));
  app.post("/ferma/:kind", (c) => {
    jobs.latest(c.req.param("kind") as Job["kind"])?.stop();
    return reply(c);
  });
  app.notFound(() => found<Response>(undefined));
  return app.onError((error, c) => {
    if (c.req.method === "POST") return reply(c, { errore: sayError(error) });
    const title = error instanceof NotFound ? "Non lo trovo" : "Qualcosa non va";
    return c.html(
      <Page site={site} title={title}>
        <h1>{title}</h1>
        <p class="notice bad">{sayError(error)}</p>
        <p>
          <a href="/documenti">Vai a Documenti</a>
        </p>
      </Page>,
      error instanceof NotFound ? 404 : error instanceof UserError ? 400 : 500,
    );
  });
}
