import { expect, test } from "vitest";
import { occurrenceAfter, sayPeriod } from "../../lib/office/dates/recurrence.ts";
import { saidWhen, whensIn } from "../../lib/office/dates/when.ts";
import { NeedsAnswer } from "../../lib/office/said.ts";

/** A Wednesday. */
const TODAY = "2026-10-14";

/** Every choice that a model would get for this message, as code then reads it. */
function readings(message) {
  return whensIn(message, TODAY).map((words) => {
    try {
      const { data, ora, ogni } = saidWhen(words, { said: [message], today: TODAY });
      return [data, ora, ogni && sayPeriod(ogni)].filter(Boolean).join(" ");
    } catch (error) {
      if (error instanceof NeedsAnswer) return "asked";
      throw error;
    }
  });
}

test.each([
  ["stampa 3 copie"],
  ["banca venerdì alle 15:30", "2026-10-16 15:30"],
  ["banca venerdì alle 15.30", "2026-10-16 15:30"],
  ["alle 9 di domani il notaio", "2026-10-15 09:00"],
  ["domani alle 3", "2026-10-15 15:00"],
  ["domani mattina alle 7", "2026-10-15 07:00"],
  ["stasera alle 9", "2026-10-14 21:00"],
  ["alle 8 di domani sera", "2026-10-15 20:00"],
  ["venerdì alle 7 del mattino", "2026-10-16 07:00"],
  ["domani alle 9 ritirare la tessera da Serafini", "2026-10-15 09:00"],
  ["domani alle 10 preparare la riunione del pomeriggio", "2026-10-15 10:00"],
  ["domani mattina alle 9 banca, pomeriggio alle 3 notaio", "2026-10-15 09:00", "2026-10-15 15:00"],
  ["domani alle 09:00 prenotare per la sera", "2026-10-15 09:00"],
  ["domani alle 9 prenotare per la sera", "asked"],
  ["domani alle 3 correggere il verbale della mattina", "asked"],
  ["stasera alle 8 cena, domani alle 9 banca", "2026-10-14 20:00", "asked"],
  ["stasera alle 7 cena, domani mattina alle 7 treno", "asked", "asked"],
  ["backup domani alle 2 di notte", "asked"],
  ["domani alle dieci e mezza", "2026-10-15 10:30"],
  ["domani alle 11 meno un quarto", "2026-10-15 10:45"],
  ["domani a mezzogiorno", "2026-10-15 12:00"],
  ["il 3/11 ore 9.30", "2026-11-03 09:30"],
  ["banca domani alle 9, notaio venerdì alle 11", "2026-10-15 09:00", "2026-10-16 11:00"],
  ["domani alle 25", "asked"],
  ["notaio alle 9", "asked"],
  ["riunione ogni lunedì alle 9", "2026-10-19 09:00 ogni settimana"],
  ["backup tutti i venerdì", "2026-10-16 ogni settimana"],
  ["affitto il 5 di ogni mese", "2026-11-05 ogni mese"],
  ["affitto ogni 5 del mese", "2026-11-05 ogni mese"],
  ["paghe ogni fine mese", "2026-10-31 ogni mese"],
  ["IVA ogni trimestre a partire dal 16 novembre", "2026-11-16 ogni 3 mesi"],
  ["bollo ogni anno il 31 gennaio", "2027-01-31 ogni anno"],
  ["pulizie ogni due settimane da lunedì", "2026-10-19 ogni 2 settimane"],
  ["piante ogni settimana", "asked"],
  ["il primo lunedì di ogni mese", "asked"],
])("«%s» offers %s", (message, ...wanted) => {
  expect(readings(message)).toEqual(wanted);
});

test.each([
  ["2027-01-31", false, "2027-01-31", "2027-02-28"],
  ["2027-01-31", false, "2027-02-28", "2027-03-31"],
  ["2026-11-30", false, "2026-11-30", "2026-12-30"],
  ["2026-11-30", true, "2026-11-30", "2026-12-31"],
])("monthly from %s (month's end: %s), after %s comes %s", (dal, fine_mese, day, next) => {
  expect(occurrenceAfter({ n: 1, unita: "mesi", dal, fine_mese }, day)).toBe(next);
});
