import { describe, expect, test } from "vitest";
import { score } from "../../lib/measure/score.ts";
import { chanceOfSplit, median, wilson } from "../../lib/measure/statistics.ts";
import { summarise } from "../../lib/measure/summary.ts";
import { compare, verdictOf } from "../../lib/measure/verdict.ts";

// The first four are the worked examples in Newcombe, Statistics in Medicine 17 (1998), 857.
test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
  [10, 10, 0.7225, 1],
  [5, 10, 0.2366, 0.7634],
  [0, 0, 0, 1],
])("Wilson's interval for %i of %i", (successes, n, da, a) => {
  expect(wilson(successes, n)).toMatchObject({ da: expect.closeTo(da, 4), a: expect.closeTo(a, 4) });
});

test.each([
  [0, 0, 1],
  [5, 0, 2 / 32],
  [6, 0, 2 / 64],
  [2, 8, 112 / 1024],
  [600, 600, 1],
])("the sign test for %i against %i", (wins, losses, chance) => {
  expect(chanceOfSplit(wins, losses)).toBeCloseTo(chance, 6);
});

test("the median", () => {
  expect([median([10, 2, 9]), median([10, 1, 2, 9]), median([])]).toEqual([9, 5.5, 0]);
});

test.each([
  ["giusto", { rinnovo: { n: 1, unita: "anni" } }, { rinnovo: { n: 12, unita: "mesi" }, scadenza: "2020-01-01" }],
  ["giusto", { scadenza: "2027-01-31" }, { scadenza: "2027-01-30" }],
  ["sbagliato", { scadenza: "2027-01-31" }, { scadenza: "2027-02-01" }],
  ["sbagliato", { preavviso: { n: 60, unita: "giorni" } }, { preavviso: { n: 2, unita: "mesi" } }],
  ["sbagliato", { preavviso: null }, { preavviso: { n: 0, unita: "giorni" } }],
  ["sbagliato", { scadenza: "2027-01-31" }, { esito: "incompleto", scadenza: "2028-01-31" }],
  ["segnalato", { scadenza: "2027-01-31" }, { esito: "incompleto" }],
  ["segnalato", { scadenza: "2027-01-31" }, { scadenza: "2028-01-31", dubbi: ["Mah."] }],
  ["falso_allarme", { scadenza: "2027-01-31" }, { scadenza: "2027-01-31", dubbi: ["Mah."] }],
])("with a day's tolerance it is %s: %j read as %j", (grade, known, result) => {
  expect(score(known, { dubbi: [], ...result }, 1).grade).toBe(grade);
});

/** A row in which case `i` is right in the first `rights[i]` of the trials. */
function row(modello, trials, rights, versione = "guidata") {
  const prove = Array.from({ length: trials }, (_, trial) => ({
    costo: { ms: 1, token_letti: 1, token_scritti: 1 },
    voti: rights.map((n, i) => ({ caso: `c${i}`, voto: trial < n ? "giusto" : "sbagliato", prima_lettura: null })),
  }));
  return summarise({ modello, versione, server: null, memoria: null, prove });
}

test("repeats of a contract narrow the interval of the trials, not that of the contracts", () => {
  const [once, often] = [row("4b", 1, [1, 1, 0]), row("4b", 100, [100, 100, 0])];
  expect([once.giusti, often.giusti]).toEqual([wilson(2, 3), wilson(2, 3)]);
  expect(often.prove_riuscite).toEqual(wilson(0, 100));
});

test("a case with no first reading to judge is not held against the model", () => {
  const cell = row("4b", 1, [1, 1]);
  cell.prove[0].voti[0].prima_lettura = true;
  expect(summarise(cell).prima_lettura).toEqual(wilson(1, 1));
});

describe("the verdict", () => {
  const between = (trials, a, b) => compare(row("4b", trials, a), row("8b", trials, b), "contratti");

  test("declines when trials are few, or nothing differs", () => {
    expect(between(3, [1, 3, 3], [3, 3, 3])).toMatch(/^Troppo poche prove.*meglio su 1, peggio su 0, pari su 2/);
    expect(between(20, [20, 20], [20, 20])).toMatch(/^Troppo poche prove.*alla pari/);
    expect(verdictOf([row("4b", 3, [3])], "contratti")[0]).toMatch(/3 su 3.*da 44 a 100 volte.*Troppo poche prove/);
    expect(verdictOf([row("4b", 20, [20])], "contratti")[0]).toMatch(/da 84 a 100 volte su 100\.$/);
  });

  test("after one trial of many cases, speaks of the cases", () => {
    const [sentence] = verdictOf([row("4b", 1, [1, 1, 1, 1, 1, 0, 0, 0, 0, 0])], "messaggi");
    expect(sentence).toBe("Giusti: 5 su 10. Su 100 messaggi come questi puoi aspettartene giusti da 24 a 76.");
  });

  test("speaks only of these contracts when three are repeated, however often", () => {
    expect(between(500, [0, 0, 0], [500, 500, 500])).toMatch(/^Su questi contratti, «8b · guidata» riesce più spesso/);
  });

  test("speaks in general from six contracts won and none lost", () => {
    expect(between(1, Array(5).fill(0), Array(5).fill(1))).toMatch(/^Troppo poche/);
    expect(between(1, Array(6).fill(0), Array(6).fill(1))).toMatch(/^«8b · guidata» fa meglio di «4b · guidata»/);
  });

  test("sets the best model against the baseline, and names silent errors", () => {
    const sentences = verdictOf([row("4b", 20, [5, 20]), row(null, 1, [1, 1], "regole")], "contratti");
    expect(sentences[1]).toContain("«regole» riesce più spesso di «4b · guidata»");
    expect(sentences[2]).toContain("15 di «4b · guidata»");
  });
});
