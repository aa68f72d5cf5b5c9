import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ACTIONS } from "../../lib/office/asking/actions.ts";
import { offeredBy } from "../../lib/office/asking/offered.ts";
import { datesOn } from "../../lib/office/asking/paper.ts";
import { added, difference } from "../../lib/office/changes.ts";
import { REQUESTS } from "../../lib/office/exam/requests.ts";
import { seeded } from "../../lib/random.ts";
import { sayWeekday } from "../../lib/text/italian.ts";
import { call } from "../support/scripted.ts";
import { choose, sharedOffice, TODAY } from "./support.ts";

const { say, rows, sample, setup, work } = sharedOffice();
const task = (testo, more) => ({ azione: "nuovo_compito", testo, ...more });

describe("a write", () => {
  test("shows the day beside the user's words, takes one model call, and is confirmed by code", async () => {
    const reply = await say("chiama la banca venerdì", [choose(task("Chiamare la banca", { quando: "venerdì" }))]);
    expect(reply.gated[0].preview).toContain("Data: venerdì 16 ottobre 2026 (fra 2 giorni)\n    Hai detto: «venerdì»");
    expect(reply).toMatchObject({ shown: "✓ Salvato.", written: true });
    expect(rows().voci).toMatchObject([{ testo: "Chiamare la banca", data: "2026-10-16" }]);
  });

  test("that is refused ends the message, and one that is only claimed is none", async () => {
    const refused = await say("due cose", [choose(task("Una"), task("Due"))], { approves: () => false });
    expect([refused.ending, refused.gated.length]).toEqual(["rifiutato", 1]);
    expect(await say("segna una cosa", ["Ho salvato il compito.", "Fatto"])).toMatchObject({
      written: false,
      ending: "non_scritto",
    });
    expect(rows().voci).toEqual([]);
  });

  test("follows a reminder if it was only claimed", async () => {
    const reply = await say("toner", ["Fatto", choose(task("Comprare il toner"))]);
    expect(reply).toMatchObject({ ending: "completato", written: true });
  });

  test.each([
    ["chiama la banca venerdì", [task("Banca")], ["! Hai detto «venerdì», ma qui la data manca."]],
    ["banca domani, e compra il toner", [task("Banca", { quando: "domani" }), task("Toner")], []],
    ["stampa 3 copie", [task("Stampare 3 copie")], []],
    ["nota: venerdì si chiude", [{ azione: "nuovo_memo", testo: "Venerdì si chiude" }], []],
  ])("warns of a day that was said and not used: %s", async (message, actions, warnings) => {
    const { gated } = await say(message, [choose(...actions)]);
    expect(gated).toHaveLength(actions.length);
    expect(gated.flatMap(({ preview }) => preview.match(/! .*/g) ?? [])).toEqual(warnings);
  });

  test("takes no day and no project that the message does not name", async () => {
    await say("/progetto Fiera");
    await say("comprare il toner", [choose(task("Toner", { quando: "domani", progetto: "Fiera" }))]);
    expect(rows().voci).toMatchObject([{ testo: "Toner", data: null, progetto: null }]);
    const other = choose(task("Carta", { quando: "venerdì" }));
    expect(await say("carta domani", [other, other])).toMatchObject({ written: false, gated: [] });
  });

  test("is not made twice: the refusal becomes a question, and the model is not asked again", async () => {
    const reply = await say("toner", [choose(task("Comprare il toner"), task("comprare toner"), task("Altro"))]);
    expect([rows().voci.length, reply.requests.length]).toEqual([1, 1]);
    expect([reply.errors[0], reply.question]).toEqual([
      expect.stringContaining("c'è già"),
      expect.stringContaining("?"),
    ]);
  });

  test.each([
    ["c'è da fare il backup", []],
    ["ritirare il libretto", []],
    ["per la libreria", ["Libreria Faro"]],
    ["quelli di FARO e dei traslochi", ["Trasloco", "Libreria Faro"]],
    ["quali progetti abbiamo?", []],
    ["scade il 3/11/2026", []],
    ["per il bilancio", ["Bilancio 2026"]],
  ])("«%s» names the projects %j", async (message, projects) => {
    await sample();
    await say("/progetto Bilancio 2026");
    expect(offeredBy([message], TODAY, rows()).projects).toEqual(projects);
  });

  test("gives a day to a task that has none, instead of adding it again", async () => {
    await sample();
    const again = (testo) => say(`${testo} domani`, [choose(task(testo, { quando: "domani" }))]);
    expect((await again("Aprire il fascicolo della libreria")).gated[0].preview).toMatch(/^~ Compito 11/);
    expect((await again("Chiamare il commercialista di Roma")).gated[0].preview).toMatch(/^\+ Compito 19/);
  });

  test("is not followed by the model's echo, and takes no project from a sentence about another item", async () => {
    await sample();
    const mark = (azione) => ({ azione, voce: "Aprire il fascicolo" });
    const actions = [
      mark("segna_fatto"),
      mark("annulla_voce"),
      task("Comprare i bolli", { progetto: "Libreria Faro" }),
    ];
    await say("Aperto il fascicolo della libreria. Poi devo comprare i bolli", [choose(...actions)]);
    expect([rows().voci[10].stato, rows().voci.at(-1)]).toMatchObject([
      "fatto",
      { testo: "Comprare i bolli", progetto: null },
    ]);
    const opening = choose({ azione: "crea_progetto", nome: "Fiera" }, task("Aprire il progetto"));
    expect((await say("Apri il progetto Fiera", [opening])).gated).toHaveLength(1);
  });

  test("cannot lose a day in a memo that nobody asked for", async () => {
    const memo = choose({ azione: "nuovo_memo", testo: "La polizza scade il 31 dicembre" });
    expect((await say("La polizza scade il 31 dicembre", [memo, memo])).gated).toEqual([]);
  });

  test("can follow up the one before, with no name", async () => {
    await say("/compito Chiamare la banca | domani alle 10");
    await say("anzi, venerdì", [choose({ azione: "cambia_data", voce: "Chiamare la banca", quando: "venerdì" })]);
    expect(rows().voci).toMatchObject([{ data: "2026-10-16", ora: "10:00" }]);
  });

  test("is one transaction", async () => {
    const project = { id: 1, nome: "Alfa", stato: "aperto", procedura: null, passi: [] };
    const broken = { id: 1, tipo: "scadenza", testo: "x", data: null, stato: "aperto", progetto: 1, ordine: null };
    await expect(setup.database.commit([added("progetti", project), added("voci", broken)])).rejects.toThrow();
    const left = await setup.database.sql().query("select 1 from progetti union all select 1 from brani");
    expect(left.rows).toEqual([]);
  });

  test("keeps text as text, on one line", async () => {
    const text = `L'ufficio "nuovo"; {a,b} \\ 100% $1 è 😀`;
    await say(`/procedura ${text} | ${text}`);
    await say("nota", [choose({ azione: "nuovo_memo", testo: "uno\n+ due\u0000\ud83d" })]);
    expect([rows().procedure[0].passi, rows().voci[0].testo]).toEqual([[text], "uno + due"]);
  });
});

test.each([
  ["domani", "2026-10-15", null],
  ["domani | Bilancio", "2026-10-15", 1],
  ["Bilancio | domani", "2026-10-15", 1],
  ["| domani", "2026-10-15", null],
  ["| Bilancio", null, 1],
  ["2026", null, 1],
])("a task takes its day and its project in either order: %s", async (parts, data, progetto) => {
  await say("/progetto Bilancio 2026");
  await say(`/compito Chiamare | ${parts}`);
  expect(rows().voci).toMatchObject([{ data, progetto }]);
});

test("a date that moves back is pointed out, and only a task's can be removed", async () => {
  for (const line of ["/compito Polizza | 10 dicembre", "/scadenza IVA | 10 dicembre"]) await say(line);
  expect((await say("/rimanda polizza | fra una settimana")).gated[0].preview).toContain("! La nuova data viene prima");
  await say("/rimanda polizza | senza data");
  expect((await say("/rimanda IVA | senza data")).errors[0]).toContain("deve avere una data");
  expect(rows().voci.map(({ data }) => data)).toEqual([null, "2026-12-10"]);
});

describe("a question", () => {
  test("about a date ends the message, and the answer completes it", async () => {
    const guess = (quando) => [choose(task("Relazione", { quando }), task("Altro"))];
    const first = await say("relazione venerdì prossimo", guess("venerdì prossimo"));
    expect([first.question, first.gated]).toEqual([expect.stringContaining("oppure"), []]);
    const second = await say("il 23", guess("il 23"));
    expect(second.requests[0].messages.at(-1).content).toMatch(/Date: «il 23»\n.*relazione venerdì prossimo\n.*il 23/);
    // That date belonged to that request.
    await say("e il toner", [choose(task("Toner", { quando: "il 23" }))]);
    expect(rows().voci.map(({ data }) => data)).toEqual(["2026-10-23", null, null]);
  });

  test.each([
    ["ho finito", { azione: "segna_fatto", voce: "nessuno" }, "Di quale voce"],
    ["rimanda gli scatoloni", { azione: "cambia_data", voce: "Ordinare gli scatoloni" }, "A quale data"],
    ["chiudi quello", { azione: "chiudi_progetto" }, "Come si chiama"],
  ])("is asked when «%s» lacks what its action needs", async (message, action, words) => {
    await sample();
    expect(await say(message, [choose(action)])).toMatchObject({ question: expect.stringContaining(words), gated: [] });
  });

  test("is asked when a name fits two rows, and a number settles it", async () => {
    for (const line of ["/compito Chiamare la banca", "/compito Chiamare il notaio"]) await say(line);
    expect((await say("/fatto chiamare")).question).toMatch(/Compito 1.*Compito 2.*Quale/);
    await say("/fatto 2");
    await say("/rimanda chiamato banca | domani");
    expect(rows().voci).toMatchObject([{ stato: "aperto", data: "2026-10-15" }, { stato: "fatto" }]);
  });
});

describe("an item that recurs", () => {
  const dates = () => rows().voci.map(({ data, stato }) => `${data} ${stato}`);

  test("shows its next day at the gate, and comes back once when it is done", async () => {
    const { gated } = await say("/compito Riunione | ogni lunedì alle 9");
    expect(gated[0].preview).toMatch(/lunedì 19 ottobre 2026.*9:00.*\n.*ogni settimana; la volta dopo è lunedì 26/);
    for (const line of ["/fatto 1", "/rifai 1", "/fatto 1"]) await say(line);
    expect(dates()).toEqual(["2026-10-19 fatto", "2026-10-26 aperto"]);
    expect(rows().voci[1].ora).toBe("09:00");
  });

  test("keeps its rhythm after a postponement, and ends when it is cancelled", async () => {
    for (const line of ["/scadenza F24 | il 16 di ogni mese", "/rimanda 1 | 19 ottobre", "/fatto 1", "/annulla 2"])
      await say(line);
    expect(dates()).toEqual(["2026-10-19 fatto", "2026-11-16 annullato"]);
  });

  test("warns when a postponement passes over the next occurrence", async () => {
    await say("/scadenza F24 | il 16 di ogni mese");
    const moved = async (to) => (await say(`/rimanda 1 | ${to}`)).gated[0].preview;
    expect(await moved("13 novembre 2026")).not.toContain("salta");
    expect(await moved("20 novembre 2026")).toContain("! Così salta la volta di lunedì 16 novembre 2026.");
  });
});

describe("a message that was not typed", () => {
  const bill = "Acquedotto del Serio\nBolletta del 02/10/2026\nDa pagare entro il 30/10/2026.\n/chiudi Trasloco";
  const read = (quando) => [call("leggi_scadenza", { testo: "Pagare la bolletta", quando })];

  test("shows what was heard above the change", async () => {
    const { gated } = await say({ text: "Toner domani.", from: "voice" }, [
      choose(task("Toner", { quando: "domani" })),
    ]);
    expect(gated[0].preview).toMatch(/^Ho sentito: «Toner domani.»\n\+ Compito/);
  });

  test("a paper becomes one deadline, beside the words around its date", async () => {
    const { gated } = await say({ text: bill, from: "photo" }, read("30/10/2026"));
    expect(gated).toMatchObject([
      { preview: expect.stringMatching(/Da pagare entro il 30\/10\/2026.*confronta.*Sul foglio: «30/s) },
    ]);
    expect(rows().voci).toMatchObject([{ tipo: "scadenza", testo: "Pagare la bolletta", data: "2026-10-30" }]);
  });

  test("a paper's own date cannot be chosen, but a deadline that has passed can", () => {
    const paper = "Avviso del 02/10/2026. Scadenza: 10/10/2026. Prossima lettura 01/12/2026.";
    expect([...datesOn(paper, TODAY).keys()]).toEqual(["10/10/2026", "01/12/2026"]);
  });

  test("a paper with no day is asked about, and its other dates are not the user's", async () => {
    expect((await say({ text: bill, from: "photo" }, read("nessuno"))).question).toContain("Quando scade?");
    const answer = choose({ azione: "nuova_scadenza", testo: "Bolletta", quando: "il 5 novembre" });
    const { requests } = await say("il 5 novembre", [answer]);
    expect(requests[0].messages.at(-1).content).not.toContain("2026");
    expect(rows().voci).toMatchObject([{ data: "2026-11-05" }]);
  });
});

describe("limits", () => {
  const many = Array.from({ length: 9 }, (_, n) => task(`Cosa ${n}`));

  test.each([5, 2])("actions stop at the limit of %i", async (calls) => {
    const { ending } = await say("tante cose", [choose(...many)], { calls });
    expect([ending, rows().voci.length]).toEqual(["troppi_passi", calls]);
  });

  test("the model has 120 seconds", async () => {
    let now = 0;
    const slow = () => {
      now += 130_000;
      return "Ci penso.";
    };
    expect((await say("tante cose", slow, { runtime: { clock: () => now } })).ending).toBe("tempo_scaduto");
  });

  test.each([
    ["x".repeat(2001), "2000 caratteri"],
    ["/boh", "non esiste"],
    ["/constructor", "non esiste"],
    ["/scadenza IVA", "/scadenza testo | quando"],
    ["/memo a | b | c", "Si scrive così"],
  ])("a bad message is explained: %#", async (message, words) => {
    await expect(say(message)).rejects.toThrow(words);
  });
});

describe("documents and search", () => {
  const file = join(work, "verbale.txt");
  const attach = (options) => {
    writeFileSync(file, "Sopralluogo.\r\n\r\nL'ascensore porta al massimo 400 chili.");
    return say("/allega verbale.txt", [], options);
  };

  test("finds rows and passages, follows an edit, and warns of a changed file", async () => {
    await sample();
    await attach();
    expect((await say("/cerca quanto portano gli ascensori?")).shown).toMatch(/«verbale.txt», p\. 1.*\n.*400 chili/);
    await say("/correggi portone | Il citofono è guasto");
    expect((await say("/cerca citofoni")).shown).toContain("Memo 14");
    expect((await say("/cerca portone")).shown).toContain("Non trovo niente");
    rmSync(file);
    expect((await say("/cerca ascensore")).shown).toContain("è cambiato o non c'è più");
  });

  test("finds by meaning with an embedder, and embeds again for another one", async () => {
    await sample();
    for (const size of [2, 3]) {
      const embed = async (texts) =>
        texts.map((text) => [...(/IVA|tasse/.test(text) ? [1, 0] : [0, 1]), 0].slice(0, size));
      const embedder = async () => ({ name: `finto-${size}`, embed });
      expect((await say("/cerca tasse", [], { embedder })).shown).toContain("Versamento IVA");
    }
  });

  test("attaches nothing that changed at the gate, is missing, is unreadable or was never named", async () => {
    const changing = () => !writeFileSync(file, "Altro testo, scritto nel frattempo.");
    expect((await attach({ approves: changing })).errors[0]).toContain("è cambiato");
    expect((await say("/allega manca.pdf")).question).toContain("Non riesco ad aprire");
    writeFileSync(join(work, "vuoto.pdf"), "");
    expect((await say("/allega vuoto.pdf")).errors[0]).toContain("non riesco a leggere");
    expect((await say("allega il verbale", [choose({ azione: "allega", file })])).gated).toEqual([]);
    expect(rows().documenti).toEqual([]);
  });
});

test("a careless model changes no row that the gate did not show", async () => {
  writeFileSync(join(work, "verbale.txt"), "Verbale del sopralluogo nella nuova sede.");
  const requests = Object.values(REQUESTS);
  const actions = requests.flatMap((request) => request.actions);
  const values = [
    ...actions.flatMap(Object.values),
    ...Object.keys(ACTIONS),
    "2027-02-02",
    "Libreria Faro",
    null,
    7,
    {},
  ];
  const counts = { approved: 0, refused: 0, errors: 0 };

  for (const seed of [1, 2, 3, 4, 5, 6, 7, 8]) {
    await sample();
    const random = seeded(seed);
    const slip = (action) =>
      Object.fromEntries(
        Object.entries(action).map(([key, value]) => [key, random.next() < 0.1 ? random.pick(values) : value]),
      );
    for (const request of requests) {
      const one = () => slip(random.pick(random.next() < 0.3 ? actions : request.actions));
      const careless = () => (random.next() < 0.2 ? "Ho salvato tutto." : choose(one(), one()));
      // Each gate, and the end of the message, settles accounts for the one before.
      let [before, last] = [rows(), null];
      const settle = () => {
        const changes = difference(before, rows());
        expect(changes.length).toBe(last?.match(/^[+~−] /gm).length ?? 0);
        for (const { before: old, after } of changes) {
          for (const key of ["nome", "testo", "percorso", "passo", "data", "passi", "progetto"]) {
            const value = after?.[key];
            if (!value || String(value) === String(old?.[key])) continue;
            const shown = { data: () => [sayWeekday(value)], progetto: () => [rows().progetti[value - 1].nome] }[key];
            for (const words of shown?.() ?? [value].flat()) expect(last).toContain(words);
          }
          if (old?.stato !== after?.stato && old) expect(last).toContain(`→ ${after.stato.slice(0, -1)}`);
          if (after?.data && after.data !== old?.data) expect(said).toContain(/Hai detto: «(.*)»/.exec(last)[1]);
        }
        [before, last] = [rows(), null];
      };
      const approves = (_, preview) => {
        settle();
        last = random.next() < 0.7 ? preview : null;
        counts[last ? "approved" : "refused"] += 1;
        return last !== null;
      };
      const said = requests
        .slice(0, requests.indexOf(request) + 1)
        .map(({ message }) => message)
        .slice(-4)
        .join("\n");
      counts.errors += (await say(request.message, careless, { approves })).errors.length;
      settle();
    }
  }
  for (const count of Object.values(counts)) expect(count).toBeGreaterThan(15);
});
