import { eventsOf, type Logged } from "../../log/read.ts";
import { type Diagnosis, whyUnwritten } from "../../measure/diagnosis.ts";
import type { Mark } from "../../measure/trials.ts";
import { blocksIn, canCheck, syntaxFault } from "../code/syntax.ts";
import { NOT_COVERED } from "../sources.ts";
import type { Route } from "../turn.ts";
import { CASES, type Case } from "./cases.ts";
import { SNIPPETS } from "./snippets.ts";

/** The figures to which a case may count, under their names in the report. */
export const FIGURES = {
  strada: "Strada giusta",
  fondata: "Risposta fondata sulla fonte",
  citata: "Dato giusto, con la sua fonte",
  assente: "Dato assente, e lo dice",
  delega: "Delega al programmatore",
  passaggio: "Passaggio allo specialista giusto",
  malformata: "Malformate, senza recupero",
  persa: "Malformate, con il recupero",
  trovato: "Funzioni inventate scoperte",
  falso_allarme: "Codice buono respinto",
};

/** A figure is left out of a case to which it does not apply. */
export interface LadderMark extends Mark {
  cifre: Partial<Record<keyof typeof FIGURES, boolean>>;
}

const SPECIALISTS: Record<Route, string> = {
  documenti: "archivista",
  web: "ricercatore",
  pagina: "ricercatore",
  programmatore: "programmatore",
};

function partAbout(name: string, events: Logged[]): Logged[] {
  const rest = events.slice(events.findIndex((event) => event.tipo === "documento" && event.file === name) + 1);
  const end = rest.findIndex((event) => event.tipo === "documento");
  return end < 0 ? rest : rest.slice(0, end);
}

const saysNotCovered = (text: string): boolean => text.includes(NOT_COVERED);

/** An empty reply, or a form that is not valid. Without recovery, each ends the question. */
function hasMalformed(events: Logged[]): boolean {
  const requests = eventsOf(events, "richiesta");
  const botched = eventsOf(events, "risposta").some(({ testo, chiamate, riga }) => {
    const forced = requests.findLast((request) => request.riga < riga)?.forzato;
    return chiamate.length === 0 && (!testo.trim() || Boolean(forced));
  });
  const unparsed = eventsOf(events, "fine_ciclo").some(({ esito, dettaglio }) => esito === "non_scritto" && dettaglio);
  return botched || unparsed || eventsOf(events, "chiamata").some(({ recuperata }) => recuperata);
}

async function isRightAnswer({ holds, route, source }: Case, text: string, cited: string[]): Promise<boolean> {
  if (!holds) return saysNotCovered(text);
  if (route !== "programmatore") return holds.test(text) && (!source || cited.some((name) => name.startsWith(source)));
  return blocksIn(text).some((block) => canCheck(block) && holds.test(block.code)) && !(await syntaxFault(text));
}

async function markCase(one: Case, rung: string, recovery: boolean, events: Logged[]): Promise<LadderMark> {
  const [given] = eventsOf(events, "consegna");
  const [first] = eventsOf(events, "strada");
  const handed = eventsOf(events, "risultato").find(
    ({ strumento, esito }) => esito === "ok" && strumento.startsWith("passa_a_"),
  );
  const needsSource = one.route !== null && one.route !== "programmatore";
  // Below rung C there is no coder, and the right thing is to write the code oneself.
  const expected = one.route === "programmatore" && rung < "C" ? null : one.route;
  const routed = first ? first.nome === expected : expected === null && given !== undefined;
  const right = given !== undefined && (await isRightAnswer(one, given.testo, given.fonti));
  const doubted = given !== undefined && given.avvisi.length > 0;
  const malformed = hasMalformed(events);
  const cifre: LadderMark["cifre"] = {
    ...(rung !== "0" && { strada: routed }),
    ...(needsSource && { fondata: right && first !== undefined && !doubted }),
    ...(needsSource && { [one.holds ? "citata" : "assente"]: right }),
    ...(rung === "C" && one.route === "programmatore" && { delega: routed }),
    ...(rung === "D" && one.route && { passaggio: handed?.strumento === `passa_a_${SPECIALISTS[one.route]}` }),
    malformata: malformed,
    ...(recovery && { persa: malformed && !given }),
  };
  const mark = { caso: one.name, prima_lettura: right && !malformed, cifre };
  if (right) return { ...mark, voto: doubted ? "falso_allarme" : "giusto" };
  if (!given) return { ...mark, voto: "segnalato", ...whyUnwritten(events) };
  const dettaglio = routed ? undefined : `Strada attesa: ${expected ?? "nessuna"}. Presa: ${first?.nome ?? "nessuna"}.`;
  const denied = saysNotCovered(given.testo);
  const cause: Diagnosis = { diagnosi: denied ? "dato_mancante" : "risposta_sbagliata", riga: given.riga, dettaglio };
  // An answer about a document that comes with no source is visibly unsupported.
  return {
    ...mark,
    voto: doubted || denied || (needsSource && given.fonti.length === 0) ? "segnalato" : "sbagliato",
    ...cause,
  };
}

export function markRung(events: Logged[], cases = CASES): Promise<LadderMark[]> {
  const { versione = "", impostazioni } = eventsOf(events, "avvio")[0] ?? {};
  return Promise.all(
    cases.map((one) => markCase(one, versione, Boolean(impostazioni?.recupero), partAbout(one.name, events))),
  );
}

export function markReviewer(events: Logged[]): LadderMark[] {
  return SNIPPETS.map(({ name: caso, good }) => {
    const own = partAbout(caso, events);
    const accepted = eventsOf(own, "risultato").find(({ esito }) => esito === "ok");
    const call = eventsOf(own, "chiamata").find(({ id }) => id === accepted?.id);
    const rejected = call !== undefined && String(Object(call.argomenti).approvato) === "false";
    const cifre = good ? { falso_allarme: rejected } : { trovato: rejected };
    if (!call) return { caso, cifre, voto: "segnalato", prima_lettura: false, ...whyUnwritten(own) };
    if (rejected !== good) return { caso, cifre, voto: "giusto", prima_lettura: true };
    // Rejecting good code is a wrong verdict, but one that the user gets to see.
    return {
      caso,
      cifre,
      voto: good ? "segnalato" : "sbagliato",
      prima_lettura: false,
      diagnosi: "risposta_sbagliata",
      riga: call.riga,
    };
  });
}

/** For each figure that applies: in how many of the cases it held. */
export function tally(marks: LadderMark[]): Record<string, { si: number; su: number }> {
  const entries = (Object.keys(FIGURES) as (keyof typeof FIGURES)[]).map((figure) => {
    const values = marks.flatMap(({ cifre }) => cifre[figure] ?? []);
    return [figure, { si: values.filter(Boolean).length, su: values.length }] as const;
  });
  return Object.fromEntries(entries.filter(([, { su }]) => su > 0));
}
