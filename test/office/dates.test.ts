import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ToolError } from "../../lib/agent/tool.ts";
import { plusDays, weekday } from "../../lib/calendar/days.ts";
import { limitDay } from "../../lib/office/dates/limit.ts";
import { resolve } from "../../lib/office/dates/resolve.ts";
import { movedDay, saidDay } from "../../lib/office/dates/said-day.ts";
import { NeedsAnswer, saidPath } from "../../lib/office/said.ts";
import { WEEKDAYS } from "../../lib/text/italian.ts";

const TODAY = "2026-10-14";
const dayIn = (message, given = message, today = TODAY) => saidDay(given, { said: [message], today });

function outcome(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof ToolError) return error instanceof NeedsAnswer ? "asked" : "refused";
    throw error;
  }
}

describe("on Wednesday 14 October 2026", () => {
  test.each([
    ["2026-10-14", ["oggi", "stasera", "entro oggi", "questo mercoledì", "il 14", "14 ottobre"]],
    ["2026-10-15", ["domani", "DOMANI", "per domani", "giovedì", "domani mattina"]],
    [
      "2026-10-16",
      ["venerdì", "venerdi", "Venerdi'", "venerdi\u0300", "entro venerdì", "questo venerdì", "dopo domani"],
    ],
    ["2026-10-18", ["domenica"]],
    ["2026-10-19", ["lunedì", "lunedì prossimo", "il prossimo lunedì", "fra 3 giorni lavorativi"]],
    ["2026-10-21", ["mercoledì prossimo", "fra una settimana", "tra 7 gg"]],
    ["2026-10-23", ["venerdì della prossima settimana", "la settimana prossima, venerdì", "venerdì 23"]],
    ["2026-10-23", ["venerdì 23 ottobre", "venerdì, 23/10", "venerdì 23 ottobre 2026", "il ventitré"]],
    ["2026-10-24", ["fra dieci giorni", "tra 10 giorni", "entro dieci giorni", "fra dieci giorni da oggi"]],
    ["2026-10-31", ["fine mese", "a fine mese", "entro la fine del mese", "fine ottobre"]],
    ["2026-11-03", ["il 3/11", "3/11", "3.11", "03-11", "3 novembre", "3 Nov", "il tre novembre", "il 3"]],
    ["2026-11-03", ["3/11/26", "03.11.2026", "2026-11-03", "il 3 del mese prossimo", "al 3 di novembre"]],
    ["2026-11-01", ["il primo novembre", "1° novembre"]],
    ["2026-11-08", ["l'8 novembre", "l’8/11", "l'8"]],
    ["2026-11-14", ["fra un mese"]],
    ["2026-11-30", ["fine del mese prossimo", "fine novembre"]],
    ["2026-12-31", ["fine anno", "la fine dell'anno"]],
    ["2027-01-15", ["15 gennaio"]],
    ["2027-02-28", ["fine febbraio"]],
    ["2026-10-01", ["1 ottobre 2026"]],
    ["2026-10-05", ["il 5 c.m.", "5 c. m."]],
    ["2026-01-15", ["15 gennaio c.a.", "15/1 c.a."]],
    ["2026-11-03", ["mar 3 nov", "mar. 3/11", "entro mar 3", "il 3 novembre al più tardi", "3/11 ore 9.30"]],
  ])("%s is %j", (day, phrases) => {
    for (const phrase of phrases)
      expect(
        outcome(() => dayIn(phrase).day),
        phrase,
      ).toBe(day);
  });

  test.each([
    ["venerdì prossimo", "venerdì 16 ottobre 2026 oppure venerdì 23 ottobre 2026"],
    ["venerdì 22 ottobre", "quel giorno è giovedì 22 ottobre 2026"],
    ["mercoledì", "mercoledì 14 ottobre 2026 oppure mercoledì 21 ottobre 2026"],
    ["questo lunedì", "lunedì 12 ottobre 2026 oppure lunedì 19 ottobre 2026"],
    ["il 10 ottobre", "sabato 10 ottobre 2026 oppure domenica 10 ottobre 2027"],
  ])("«%s» is asked back with both readings", (phrase, both) => {
    expect(() => dayIn(phrase)).toThrow(both);
  });

  test.each([
    "31 novembre",
    "il 29 febbraio",
    "venerdì 22 ottobre",
    "venerdì 22",
    "la prossima settimana",
    "fine settimana",
    "a novembre",
    "fra qualche giorno",
    "fra 2 o 3 giorni",
    "fra un mese e mezzo",
    "dieci giorni",
    "appena possibile",
    "15",
    "il 20 dicenbre",
    "ven 22/10",
    "entro 30 giorni data fattura",
    "entro 30 gg d.f.f.m.",
    "entro 5 gg lav.",
    "lunedì u.s.",
    "15 marzo u.s.",
    "tutti i lunedì",
    "lunedì alterni",
    "il 20 salvo proroga",
  ])("«%s» is asked back", (phrase) => {
    expect(outcome(() => dayIn(phrase))).toBe("asked");
  });
});

describe("the model only points", () => {
  test.each([
    ["chiama venerdì prossimo", "venerdì", "asked"],
    ["chiama venerdì 23 ottobre", "venerdì", "2026-10-23"],
    ["chiama venerdì della settimana prossima", "venerdì", "2026-10-23"],
    ["scade il 3 novembre 2027", "3 novembre", "2027-11-03"],
    ["scade il 3/11/2027", "3/11", "refused"],
    ["scade il 3 novembre dell'anno prossimo", "3 novembre", "asked"],
    ["scade a fine mese prossimo", "fine mese", "2026-11-30"],
    ["due giorni prima di venerdì", "venerdì", "asked"],
    ["il venerdì prima della riunione", "venerdì", "asked"],
    ["l'ultimo venerdì del mese", "venerdì", "asked"],
    ["non questo venerdì ma l'altro", "questo venerdì", "asked"],
    ["la settimana prossima chiama la banca, direi venerdì", "venerdì", "asked"],
    ["entro dieci giorni dalla notifica", "entro dieci giorni", "asked"],
    ["a dicembre c'è l'IMU, scade il 16", "il 16", "asked"],
    ["scade nel 2028, il 3 novembre", "il 3 novembre", "asked"],
    ["l'anno prossimo scade il 3/11", "3/11", "asked"],
    ["bilancio 2026 entro il 3 novembre", "3 novembre", "2026-11-03"],
    ["ritira martedì 3 copie", "martedì", "asked"],
    ["ritira le copie martedì 3", "martedì 3", "2026-11-03"],
    ["spedisci domenica una lettera", "domenica", "2026-10-18"],
    ["chiama venerdì prima delle 12", "venerdì", "2026-10-16"],
    ["venerdì o lunedì", "lunedì", "asked"],
    ["ogni venerdì", "venerdì", "asked"],
    ["paga l'F24 il 20 dicenbre", "il 20", "asked"],
    ["paga entro 30 giorni data fattura", "entro 30 giorni", "asked"],
    ["firma ven 22/10", "22/10", "asked"],
    ["chiama venerdì, ma tra due settimane", "venerdì", "asked"],
    ["a novembre chiama Neri, di venerdì", "venerdì", "asked"],
    ["venerdì prepara la fattura di novembre", "venerdì", "2026-10-16"],
    ["fiera il 20 e 21 novembre", "il 20", "asked"],
    ["sposta dal 3 novembre al 20", "al 20", "asked"],
    ["la vigilia del 30 ottobre", "30 ottobre", "asked"],
    ["non venerdì, facciamo lunedì", "venerdì", "asked"],
    ["non venerdì, facciamo lunedì", "lunedì", "2026-10-19"],
    ["chiama domani h 15", "domani h 15", "2026-10-15"],
    ["chiama Gio domani", "domani", "2026-10-15"],
    ["domani a otto", "domani", "asked"],
    ["chiama dopodomani", "domani", "refused"],
    ["scade il 13/11", "3/11", "refused"],
    ["scade il 3/11", "2026-03-11", "refused"],
    ["chiama venerdì", "2026-10-23", "refused"],
    ["chiama la banca", "domani", "refused"],
    ["chiama venerdì", "2026-10-16", "2026-10-16"],
    ["chiama tra 10 giorni", "fra dieci giorni", "2026-10-24"],
    ["chiama venerdì alle 15:30", "venerdì alle 15:30", "2026-10-16"],
    ["chiama venerdì alle 15", "venerdì alle 15", "2026-10-16"],
    ["chiama venerdì dopo pranzo", "venerdì", "2026-10-16"],
    ["stampa 3 copie per venerdì", "venerdì", "2026-10-16"],
    ["paga l'affitto domani e i timbri dopodomani", "dopodomani", "2026-10-16"],
    ["sposta la riunione da lunedì a venerdì", "venerdì", "2026-10-16"],
  ])("in «%s», «%s» gives %s", (message, given, wanted) => {
    expect(outcome(() => dayIn(message, given).day)).toBe(wanted);
  });

  test.each([
    ["allega verbale.pdf al trasloco", "verbale.pdf", "/w/verbale.pdf"],
    ["allega «note (1).txt».", "note (1).txt", "/w/note (1).txt"],
    ["allega /a/Mio\\ file.pdf", "/a/Mio file.pdf", "/a/Mio file.pdf"],
    ["allega vecchi/verbale.pdf", "verbale.pdf", "refused"],
    ["allega verbale.pdf.p7m", "verbale.pdf", "refused"],
    ["allega verbale.pdf", "../verbale.pdf", "refused"],
    ["allega il verbale", "verbale.pdf", "refused"],
  ])("in «%s», the file «%s» gives %s", (message, given, wanted) => {
    expect(outcome(() => saidPath(given, { said: [message], today: TODAY }, "/w"))).toBe(wanted);
  });
});

test.each([
  ["al 20", "2026-12-10", "asked"],
  ["20 marzo", "2028-03-10", "asked"],
  ["al 20", "2026-10-16", "2026-10-20"],
  ["20 ottobre", "2026-12-10", "2026-10-20"],
  ["20/10/2026", "2028-03-10", "2026-10-20"],
  ["domani", "2026-12-10", "2026-10-15"],
  ["di una settimana", "2026-12-10", "2026-12-17"],
  ["di 2 mesi", "2026-12-10", "2027-02-10"],
  ["di una settimana prima", "2026-12-10", "asked"],
])("«%s», to move %s, gives %s", (words, from, wanted) => {
  expect(outcome(() => movedDay(words, from, { said: [words], today: TODAY }).day)).toBe(wanted);
});

test.each([
  ["questa settimana", "2026-10-18"],
  ["la prossima settimana", "2026-10-25"],
  ["questo mese", "2026-10-31"],
  ["a Novembre", "2026-11-30"],
  ["nei prossimi 30 giorni", "2026-11-13"],
  ["quest'anno", "2026-12-31"],
  ["venerdì", "2026-10-16"],
  ["presto", "asked"],
])("a list up to «%s» ends on %s", (words, wanted) => {
  expect(outcome(() => limitDay(words, { said: [words], today: TODAY }))).toBe(wanted);
});

test("on any day, a weekday's readings fall on that weekday, never in the past and within two weeks", () => {
  const forms = ["_", "_ prossimo", "prossimo _", "_ della prossima settimana"];
  fc.assert(
    fc.property(fc.nat(3000), fc.nat(6), fc.constantFrom(...forms), (offset, named, form) => {
      const today = plusDays("2026-01-01", offset);
      const days = resolve(form.replace("_", WEEKDAYS[named]), today);
      expect(days.length).toBeGreaterThan(0);
      for (const day of days)
        expect([weekday(day), day >= today, day < plusDays(today, 14)]).toEqual([named, true, true]);
    }),
    { seed: 9 },
  );
});

test("the turn of a year and a short month", () => {
  expect(resolve("28 dicembre", "2027-01-05")).toEqual(["2026-12-28", "2027-12-28"]);
  expect(resolve("il 5", "2026-12-20")).toEqual(["2027-01-05"]);
  expect(resolve("il 31", "2026-11-02")).toEqual([]);
  expect(resolve("fine mese", "2028-02-03")).toEqual(["2028-02-29"]);
  expect(resolve("fra 2 giorni lavorativi", "2026-12-23")).toEqual(["2026-12-28"]);
});
