import { describe, expect, test } from "vitest";
import { footerOf, notesOn, recent } from "../../lib/ladder/notes.ts";
import { NOT_COVERED } from "../../lib/ladder/sources.ts";
import { ModelError } from "../../lib/model/types.ts";
import { call } from "../support/scripted.ts";
import { ask, documents, FEE, fenced, pick, quote } from "./support.ts";

const READ = quote(FEE.testo, "Il canone è di 2880 euro.");
const CITED = "Il canone è di 2880 euro. [1]";
const SEARCH = pick("cerca_documenti", { domanda: "canone" });
const [GOOD, BROKEN] = [fenced("const f = (x) => x;"), fenced("const f = (x => x;")];
const history = [
  { role: "user", content: "Parliamo delle pulizie." },
  { role: "assistant", content: "Va bene.", calls: [] },
];
const untouchable = { topics: () => expect.unreachable(), search: () => expect.unreachable() };

test("rung 0 has no tools, and neither it nor a plain question on A touches the documents", async () => {
  for (const [rung, text] of [
    ["0", "/contratti canone?"],
    ["A", "Canone?"],
    ["A", "/etc/hosts che cos'è?"],
  ]) {
    const result = await ask(rung, text, ["Non lo so."], { documents: untouchable });
    expect(result).toMatchObject({ risposta: "Non lo so.", heard: "Non lo so.", strade: [], offered: [[]] });
  }
});

describe("A", () => {
  test.each(["/contratti Il canone?", "/Contratti\nIl canone?", "/argomento contratti Il canone?"])(
    "%j searches that topic",
    async (text) => {
      const result = await ask("A", text, [READ]);
      expect(result).toMatchObject({
        searches: [["Il canone?", "contratti"]],
        fonti: [{ numero: 1, ...FEE }],
        avvisi: [],
      });
      expect(result.requests[0].messages.at(-1).content).toContain(`pulizie.pdf, p. 2\n${FEE.testo}`);
      expect(notesOn(result)).toEqual([`Fonte [1]: pulizie.pdf, p. 2 · «${FEE.testo}»`]);
    },
  );

  test("code finds the source of the quoted sentence, or shows the nearest if there is none", async () => {
    const other = { origine: "noleggio.pdf", pagina: 1, testo: "Art. 3 - Canone. Il canone è di euro 95,00 al mese." };
    const both = { documents: { ...documents(), search: async () => [FEE, other] } };
    const asked = (frase) => ask("A", "/contratti Il noleggio?", [quote(frase, "Sono 95 euro.")], both);
    expect(await asked("il canone e' di euro 95,00 al mese")).toMatchObject({
      risposta: "Sono 95 euro. [2]",
      avvisi: [],
    });
    expect(await asked("Si pagano 95 euro.")).toMatchObject({
      fonti: [],
      avvisi: [expect.stringContaining("è in noleggio.pdf, p. 1: «Il canone è di euro 95,00 al mese.»")],
    });
  });

  test.each([quote("non indicato", "Di solito 30 giorni."), quote(FEE.testo, "Non indicato.")])(
    "passages that do not answer are not shown as sources: %#",
    async (reading) => {
      expect(await ask("A", "/contratti Il canone aumenta?", [reading])).toMatchObject({
        heard: NOT_COVERED,
        fonti: [],
      });
    },
  );

  test("with nothing found, code answers and the model is not asked", async () => {
    expect(await ask("A", "/contratti Chi vince?", [])).toMatchObject({ heard: NOT_COVERED, avvisi: [], requests: [] });
  });

  test.each([
    ["/fatture Il canone?", "Ci sono: contratti."],
    ["/contratti", "scrivi la domanda"],
    ["/web meteo", "Il web è spento"],
    ["  ", "La domanda è vuota"],
    ["a".repeat(30_001), "30.000"],
  ])("a question that cannot be routed is refused (%#)", (text, message) =>
    expect(ask("A", text, [])).rejects.toThrow(message),
  );
});

describe("B", () => {
  test("the model chooses once and reads once, and is shown the earlier turns", async () => {
    const result = await ask("B", "Il canone?", [pick("cerca_documenti", { domanda: "canone", extra: 1 }), READ], {
      history,
    });
    expect(result).toMatchObject({
      strade: ["documenti"],
      heard: CITED,
      fonti: [FEE],
      avvisi: [],
      searches: [["canone", undefined]],
    });
    for (const { messages } of result.requests) expect(messages.at(-1).content).toContain("Parliamo delle pulizie.");
  });

  test("it is offered only what exists, and an answer of its own is marked", async () => {
    const result = await ask("B", "Il canone?", [pick("nessuno"), "Sono 100 euro."]);
    expect([result.offered[0], notesOn(result)]).toEqual([
      ["cerca_documenti", "nessuno"],
      [expect.stringContaining("senza fonti")],
    ]);
    expect(JSON.stringify(result.requests[0].messages)).not.toMatch(/cerca_web|programmatore/);
    expect((await ask("B", "Ciao", ["Ciao."], { documents: documents([]) })).offered).toEqual([[]]);
  });

  test("after an empty search code answers, and the model cannot search again", async () => {
    const { heard, requests } = await ask("B", "IBAN?", () => pick("cerca_documenti", { domanda: "iban" }));
    expect([heard, requests.length]).toEqual([NOT_COVERED, 1]);
  });

  test.each(["Sono 100 euro.", '{"scelta": {"strum'])("«%s» is no choice, and is never the answer", async (reply) => {
    expect(await ask("B", "Il canone?", [reply, SEARCH, READ])).toMatchObject({ heard: CITED, fonti: [FEE] });
    await expect(ask("B", "Il canone?", [reply], { settings: { recupero: false } })).rejects.toThrow(
      "Nessuna risposta",
    );
  });

  test("a cut answer says so", async () => {
    expect((await ask("B", "Racconta", [pick("nessuno"), { content: "C'era", cut: true }])).avvisi).toEqual([
      expect.stringContaining("a metà"),
    ]);
  });
});

describe("C", () => {
  const DELEGATE = pick("chiedi_al_programmatore", { compito: "Scrivi f." });

  test("the coder sees only its brief, and its work is attached once, by code", async () => {
    const result = await ask("C", "Mi serve f", [DELEGATE, GOOD, "Eccola."], { history });
    expect(result).toMatchObject({
      strade: ["programmatore"],
      risposta: `Eccola.\n\n${GOOD}`,
      heard: `Eccola.\n\n${GOOD}`,
      avvisi: [],
    });
    expect(result.requests[1].messages.slice(1)).toEqual([{ role: "user", content: "Scrivi f." }]);
    expect((await ask("C", "Mi serve f", [DELEGATE, GOOD, `Ecco:\n${GOOD}`])).risposta).toBe(`Ecco:\n${GOOD}`);
  });

  test("a syntax error goes back once, and then to the user", async () => {
    const mended = await ask("C", "f", [DELEGATE, BROKEN, GOOD, "Eccola."]);
    expect(mended.requests[2].messages.at(-1).content).toContain("errore di sintassi (riga 1");
    expect([mended.heard, mended.avvisi]).toEqual([`Eccola.\n\n${GOOD}`, []]);
    expect((await ask("C", "f", [DELEGATE, BROKEN, BROKEN, "Eccola."])).avvisi).toEqual([
      expect.stringContaining("errore di sintassi"),
    ]);
    expect((await ask("C", "f", [DELEGATE, fenced("SELECT", "sql"), "Eccola."])).avvisi).toEqual([
      expect.stringContaining("non so controllare"),
    ]);
  });

  test.each([
    [[call("giudica", { motivo: "Va bene.", approvato: true })], []],
    [[call("giudica", { motivo: "sum non esiste.", approvato: false })], [expect.stringContaining("sum non esiste.")]],
    [["Boh", "Mah"], ["Il revisore non ha dato un parere."]],
  ])("the reviewer advises, and never withholds the code (%#)", async (judgement, avvisi) => {
    const result = await ask("C", "f", [DELEGATE, GOOD, ...judgement, "Eccola."], { reviewer: true });
    expect(result).toMatchObject({ heard: `Eccola.\n\n${GOOD}`, avvisi });
  });

  test("the coder's server failure ends the question", () =>
    expect(ask("C", "f", [DELEGATE, new ModelError("server", "Guasto.")])).rejects.toThrow("Guasto."));
});

describe("D", () => {
  test("the specialist gets the conversation and must use its own tools, and triage is not asked again", async () => {
    const result = await ask("D", "Il canone?", [pick("passa_a_archivista"), SEARCH, READ], { history });
    expect(result.offered).toEqual([
      ["passa_a_archivista", "passa_a_programmatore", "nessuno"],
      ["cerca_documenti"],
      [],
    ]);
    expect(result.requests[1].messages.at(-1).content).toMatch(/Parliamo delle pulizie.*\nIl canone/);
    expect(result).toMatchObject({ heard: CITED, fonti: [FEE] });
  });

  test("the coder has the last word", async () => {
    const result = await ask("D", "f", [pick("passa_a_programmatore"), GOOD]);
    expect(result).toMatchObject({ strade: ["programmatore"], risposta: GOOD, heard: GOOD });
  });

  test("triage may answer by itself, also after naming a colleague who does not exist", async () => {
    const script = [pick("passa_a_ricercatore"), pick("nessuno"), "Ciao."];
    expect(await ask("D", "Ciao", script)).toMatchObject({ strade: [], heard: "Ciao." });
  });
});

test("history keeps the latest whole turns, without notes or old source numbers", async () => {
  const first = await ask("A", "/contratti canone", [
    quote(FEE.testo, "Il canone è di 2880 euro [7]. Usa `lista[1]`."),
  ]);
  const turns = ["x".repeat(7000), "Troppo lungo.", "Il canone?", first.risposta + footerOf(first)];
  expect(recent(turns.map((content, at) => ({ role: at % 2 ? "assistant" : "user", content })))).toEqual([
    { role: "user", content: "Il canone?" },
    { role: "assistant", content: "Il canone è di 2880 euro. Usa `lista[1]`.", calls: [] },
  ]);
});

test("with an embedding model, the model reads the nearest sentences, each under its heading and its file", async () => {
  const filler = Array.from(
    { length: 30 },
    (_, n) => `Questa è la frase numero ${n}, che parla di tutt'altro argomento.`,
  );
  const passages = [
    { origine: "a.txt", pagina: 1, testo: filler.join(" ") },
    {
      origine: "b.txt",
      pagina: 1,
      testo: `${filler[0]}\n\nArt. 3 - Prezzo\n\nIl corrispettivo è di euro 95,00 al mese.`,
    },
  ];
  const nearness = async (_, texts) => texts.map((text) => (/corrispettivo/.test(text) ? 0.6 : 0.1));
  const read = async (more) => {
    const own = { documents: { ...documents(), search: async () => passages, ...more } };
    return (await ask("A", "/contratti Quanto costa?", [quote("non indicato")], own)).requests[0].messages.at(-1)
      .content;
  };
  expect(await read({ nearness })).toContain("## b.txt, p. 1\nArt. 3 - Prezzo Il corrispettivo è di euro 95,00");
  expect(await read({ nearness })).not.toContain(filler[29]);
  expect(await read({ nearness: async () => null })).toContain(filler[29]);
});
