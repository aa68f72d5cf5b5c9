import { chartsOf } from "./charts.ts";
import { failuresOf } from "./failures.ts";
import { type Html, html } from "./html.ts";
import { STYLE } from "./style.ts";
import { nameOf, type Summary } from "./summary.ts";
import { COLUMNS, rowsOf } from "./table.ts";

/** A whole measurement, as `--json` prints it. */
export interface Report {
  formato: 1;
  titolo: string;
  /** What the cases are called. */
  casi: string;
  /** The machine and the settings. */
  condizioni: string;
  verdetto: string[];
  righe: Summary[];
  dettaglio?: string[][] | undefined;
}

function tableOf([head = [], ...rows]: (Html | string)[][]): Html {
  const body = rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  return html`<div class="wide" tabindex="0"><table><tr>${head.map((title) => html`<th>${title}</th>`)}</tr>${body}</table></div>`;
}

function casesOf(cells: Summary[]): Html {
  const count = ({ casi, prove }: Summary, name: string): Html => {
    const right = casi[name] ?? 0;
    const tint = right === prove.length ? "always" : right > 0 ? "sometimes" : "never";
    return html`<span class="count ${tint}">${right}/${prove.length}</span>`;
  };
  const rows = Object.keys(cells[0]?.casi ?? {}).map((name) => [name, ...cells.map((cell) => count(cell, name))]);
  return tableOf([["Prove giuste", ...cells.map(nameOf)], ...rows]);
}

/** One page that needs no network and runs no script. */
export function pageOf({ titolo, casi, condizioni, verdetto, righe, dettaglio }: Report): string {
  const meanings = COLUMNS.map(([title, , meaning]) => meaning && html`<li><b>${title}</b>: ${meaning}.</li>`);
  return html`<!doctype html>
<html lang="it"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${titolo}</title><style>${STYLE}</style>
<h1>${titolo}</h1><p class="quiet">${condizioni}</p>
<div class="card verdict"><h2>Che cosa si può dire</h2><ul>${verdetto.map((sentence) => html`<li>${sentence}</li>`)}</ul></div>
<h2>A colpo d'occhio</h2><div class="charts">${chartsOf(righe, casi)}</div>
<h2>I numeri</h2>${tableOf(rowsOf(righe))}<ul class="meanings quiet">${meanings}</ul>
${dettaglio ? html`<h2>Altre cifre</h2>${tableOf(dettaglio)}` : ""}
<h2>Caso per caso</h2>${casesOf(righe)}
<h2>Gli errori, con il loro registro</h2>
<p class="quiet">Apri un errore: la riga evidenziata è quella che lo spiega. Qui c'è testo dei documenti: pensaci prima di condividere la pagina.</p>
${righe.map(failuresOf)}
</html>
`.markup;
}
