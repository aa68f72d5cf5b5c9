import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { label } from "../../documents/types.ts";
import { eventsOf, type Logged } from "../../log/read.ts";
import { type Diagnosis, whyUnwritten } from "../../measure/diagnosis.ts";
import { type Answer, checksSomething, type Scored } from "../../measure/known.ts";
import { isRight, type Result, score } from "../../measure/score.ts";
import type { Mark } from "../../measure/trials.ts";
import { readText } from "../../store.ts";
import { standingOf } from "../archive/agenda.ts";
import { readArchive } from "../archive/archive.ts";
import { labelOf } from "../archive/entry.ts";
import type { Facts } from "../facts.ts";
import { standingJson } from "../json.ts";
import { isExperiment } from "../versions/read.ts";
import type { Exam } from "./answers.ts";
import { inventedIn, textRead, whyNoteIsWrong, whyReadingIsWrong } from "./causes.ts";
import { namesFor, readNote } from "./note.ts";
import { noteFolder, OUTSIDER } from "./trial.ts";

const nameOf = ({ file, allegato }: Answer): string => label({ file, attachment: allegato });

function sayDifferences(known: Scored, result: Scored, fields: (keyof Scored)[]): string {
  const say = (value: Scored[keyof Scored]): string =>
    value && typeof value === "object" ? `${value.n} ${value.unita}` : (value ?? "niente");
  return fields.map((field) => `${field}: ${say(result[field])} invece di ${say(known[field])}`).join("; ");
}

/** Work that was not done is never silent: the run says that nothing was written. */
function unwritten(known: Answer, events: Logged[]): Mark {
  const cause = whyUnwritten(events);
  const invented =
    cause.diagnosi === "non_scritto" || cause.diagnosi === "troppi_passi" ? inventedIn(events) : undefined;
  return { caso: nameOf(known), voto: "segnalato", prima_lettura: false, ...(invented ?? cause) };
}

function marked(
  known: Answer,
  result: Result,
  exam: Exam,
  why: (wrong: (keyof Scored)[]) => Diagnosis,
): Omit<Mark, "prima_lettura"> {
  const { grade, wrong } = score(known, result, exam.tolleranza_giorni);
  const cause = wrong.length > 0 && { ...why(wrong), dettaglio: sayDifferences(known, result, wrong) };
  return { caso: nameOf(known), voto: grade, ...cause };
}

function markNote(exam: Exam, events: Logged[], folder: string): Mark[] {
  // The path in the log may be relative to wherever the measurement was begun.
  const written = eventsOf(events, "scrittura").at(-1)?.file[0];
  const path = written && join(noteFolder(folder), basename(written));
  if (!path || !existsSync(path)) return exam.contratti.map((known) => unwritten(known, events));
  const heads = new Map(exam.contratti.map((known) => [nameOf(known), textRead(events, nameOf(known))]));
  const noted = readNote(readText(path), namesFor(heads));
  return exam.contratti.map((answer) => {
    const { file, allegato, scadenza, disdetta_entro } = answer;
    const dates = noted.get(nameOf(answer));
    // Of several dates in one role, a wrong one is enough. A day with no year has the benefit of the doubt.
    const given = (field: "scadenza" | "disdetta_entro"): string | null => {
      const days = dates?.[field] ?? [];
      return days.find((day) => !answer[field]?.endsWith(day)) ?? (days.length > 0 ? (answer[field] as string) : null);
    };
    const result = { scadenza: given("scadenza"), disdetta_entro: given("disdetta_entro"), dubbi: [] };
    const known = { file, allegato, scadenza, disdetta_entro };
    const mark = marked(known, result, exam, (wrong) => whyNoteIsWrong(nameOf(known), known, result, wrong, events));
    return { ...mark, prima_lettura: isRight(mark.voto) };
  });
}

function markArchive(exam: Exam, events: Logged[], folder: string): Mark[] {
  const entries = new Map(readArchive(folder).map((entry) => [labelOf(entry), entry]));
  const readings = new Map(eventsOf(events, "lettura").map((event) => [event.file, event]));
  const byModel = Boolean(eventsOf(events, "avvio")[0]?.modello);
  const resultOf = (facts: Facts, dubbi: string[]): Result => ({
    ...standingJson(standingOf(facts, exam.oggi)),
    dubbi,
  });

  // A server's failure ends the run before anything is written, even what was read well.
  const failed = eventsOf(events, "fine").some(({ codice }) => codice !== 0);
  function markOne(known: Answer): Omit<Mark, "prima_lettura"> {
    const [entry, reading] = [entries.get(nameOf(known)), readings.get(nameOf(known))];
    if (failed) return unwritten(known, events);
    if (!reading) {
      // Every document that can be opened has a reading in the log.
      const why = (): Diagnosis => ({ diagnosi: "illeggibile", riga: events.at(-1)?.riga ?? 1 });
      return marked(known, { esito: "illeggibile", dubbi: [] }, exam, why);
    }
    if (!entry) {
      const start = eventsOf(events, "documento").find(({ file }) => file === nameOf(known))?.riga ?? 0;
      return unwritten(
        known,
        events.filter(({ riga }) => riga >= start && riga <= reading.riga),
      );
    }
    const result = resultOf(entry.dati, entry.dubbi);
    return marked(known, result, exam, (wrong) => whyReadingIsWrong(reading, result, wrong));
  }

  return exam.contratti.map((known) => {
    const [mark, reading] = [markOne(known), readings.get(nameOf(known))];
    // Every version is asked for the end and the notice, so the first reading is judged on those alone.
    const asked = { scadenza: known.scadenza, preavviso: known.preavviso, giorno_fisso: known.giorno_fisso };
    if (!byModel || !checksSomething(asked)) return { ...mark, prima_lettura: null };
    if (!reading?.prima) return { ...mark, prima_lettura: false };
    const first = resultOf(reading.prima as Facts, []);
    const { wrong } = score(asked, first, exam.tolleranza_giorni);
    // The checks put it right. The result is good, but the model's slip is worth seeing.
    const caught = isRight(mark.voto) &&
      wrong.length > 0 && {
        ...whyReadingIsWrong(reading, first, wrong),
        dettaglio: sayDifferences(asked, first, wrong),
      };
    return { ...mark, ...caught, prima_lettura: wrong.length === 0 };
  });
}

/** Like a note, an outsider gives two dates and no doubts. What it does not write is flagged. */
function markOutsider(exam: Exam, events: Logged[]): Mark[] {
  const starts = eventsOf(events, "documento");
  return exam.contratti.map((answer) => {
    const at = starts.findIndex(({ file }) => file === nameOf(answer));
    const [from = Number.POSITIVE_INFINITY, to = Number.POSITIVE_INFINITY] =
      at < 0 ? [] : [starts[at]?.riga, starts[at + 1]?.riga];
    const own = events.filter(({ riga }) => riga >= from && riga < to);
    const [reading] = eventsOf(own, "lettura");
    if (!reading) {
      const refusal = eventsOf(own, "risultato").findLast(({ esito }) => esito === "errore");
      const cause: Diagnosis = refusal
        ? { diagnosi: "chiamata_respinta", riga: refusal.riga, dettaglio: refusal.testo }
        : whyUnwritten(at < 0 ? events : own);
      return { caso: nameOf(answer), voto: "segnalato", prima_lettura: null, ...cause };
    }
    const { file, allegato, scadenza, disdetta_entro } = answer;
    const why = (): Diagnosis => ({ diagnosi: "risposta_sbagliata", riga: reading.riga });
    const mark = marked({ file, allegato, scadenza, disdetta_entro }, { ...reading.dati, dubbi: [] }, exam, why);
    return { ...mark, prima_lettura: null };
  });
}

/** Marks one trial of the deadline agent, from its log and from what it wrote. */
export function markTrial(exam: Exam, events: Logged[], folder: string): Mark[] {
  const version = eventsOf(events, "avvio")[0]?.versione ?? "";
  if (version === OUTSIDER) return markOutsider(exam, events);
  return isExperiment(version) ? markNote(exam, events, folder) : markArchive(exam, events, folder);
}
