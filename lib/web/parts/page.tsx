import { raw } from "hono/html";
import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import type { Site } from "../site.ts";

/** What a part of a page gives. JSX escapes every string in it, so a document's words stay text. */
export type Markup = JSX.Element;

const SECTIONS = {
  documenti: "Documenti",
  scadenze: "Scadenze",
  compiti: "Compiti",
  ufficio: "Ufficio",
  riordino: "Riordino",
  corso: "Corso",
  modello: "Modello",
};

interface PageProps {
  site: Site;
  title: string;
  section?: keyof typeof SECTIONS;
  /** The revision from before the page's data were gathered. The page draws itself again when there is a newer one. */
  live?: number;
  /** `split`: a panel beside a document. `prose`: lines short enough to read. */
  shape?: "split" | "prose";
  children?: Child;
}

export function Page({ site, title, section, live, shape, children }: PageProps): Markup {
  const waiting = site.inbox.count;
  return (
    <>
      {raw("<!doctype html>")}
      <html lang="it">
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>{`${title} · agente-locale`}</title>
          <link rel="icon" href="/icona.svg" />
          <link rel="stylesheet" href="/pagina.css" />
          <script type="module" src="/pagina.js" />
        </head>
        <body>
          <header class="top">
            <a class="skip" href="#contenuto">
              Vai al contenuto
            </a>
            <a class="brand" href="/">
              <img src="/icona.svg" alt="" width="22" height="22" />
              agente-locale
            </a>
            <nav aria-label="Sezioni">
              {Object.entries(SECTIONS).map(([name, words]) => (
                <a href={`/${name}`} aria-current={name === section ? "page" : undefined}>
                  {words}
                  {name === "documenti" && (
                    <span id="waiting" class="count" title="Da controllare" hidden={waiting === 0}>
                      {waiting}
                    </span>
                  )}
                </a>
              ))}
            </nav>
            <p id="gone" role="alert" hidden>
              Il programma non risponde più. Quello che avevi confermato o corretto è salvo. Riaprilo con un doppio clic
              su «Apri agente», oppure con <code>{site.options.program}apri</code>.
            </p>
          </header>
          <main id="contenuto" class={shape} data-live={live}>
            {children}
          </main>
          <div id="toast" role="status" />
        </body>
      </html>
    </>
  );
}

/** A page's title, with a way back above it and its actions beside it. */
export function Heading(props: { title: string; back?: [href: string, words: string]; children?: Child }): Markup {
  return (
    <div class="heading">
      {props.back && (
        <a class="back" href={props.back[0]}>
          ← {props.back[1]}
        </a>
      )}
      <h1>{props.title}</h1>
      {props.children && <div class="actions">{props.children}</div>}
    </div>
  );
}
