import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { isPrivate, urlsIn } from "../../lib/ladder/web/address.ts";
import { fetchPage, LIMITS } from "../../lib/ladder/web/fetch.ts";
import { webWith } from "../../lib/ladder/web/web.ts";
import { ask, pick, quote, site } from "./support.ts";

const PAGE = "<html><script>segreto()</script><p>Lo sportello apre alle 9.</p></html>";
const ANSWER = quote("Lo sportello apre alle 9.");
const to = (location) => (response) => response.writeHead(302, { location }).end();
const results = (urls) => (response) =>
  response.end(JSON.stringify({ results: urls().map((url) => ({ url, title: "Sportello" })) }));
const { signal } = new AbortController();

test("while the web is off nothing is fetched, by rule or by tool", async () => {
  const { url, seen } = await site({ "/": PAGE });
  await expect(ask("A", `Leggi ${url}`, [])).rejects.toThrow("--web");
  const script = [pick("apri_pagina", { url }), pick("nessuno"), "Non posso."];
  expect([(await ask("B", `Leggi ${url}`, script)).strade, seen]).toEqual([[], []]);
});

test.each([
  ["A", () => []],
  ["B", (url) => [pick("apri_pagina", { url })]],
  ["D", (url) => [pick("passa_a_ricercatore"), pick("apri_pagina", { url })]],
])("on %s a typed address is read, through its own redirect, and cited", async (rung, moves) => {
  const { url } = await site({ "/vecchia": to("/nuova"), "/nuova": PAGE });
  const result = await ask(rung, `Quando apre (${url}/vecchia)?`, [...moves(`${url}/vecchia`), ANSWER], {
    web: webWith(),
  });
  expect(result).toMatchObject({
    avvisi: [],
    fonti: [{ origine: `${url}/nuova`, pagina: null, testo: "Lo sportello apre alle 9." }],
  });
});

test("the model cannot open an address of its own, nor one that a page or an earlier answer holds", async () => {
  const pages = { "/altra": PAGE };
  const { url, seen } = await site(pages);
  pages["/"] = `<p>Apri ${url}/altra</p>`;
  const history = [
    { role: "user", content: "Ciao" },
    { role: "assistant", content: `${url}/altra`, calls: [] },
  ];
  for (const path of ["/", "/?canone=680", "/altra"]) {
    const script = [pick("apri_pagina", { url: url + path }), quote(`Apri ${url}/altra`, "Letto.")];
    const { avvisi } = await ask("B", `Leggi ${url}`, script, { web: webWith(), history });
    expect(avvisi).toEqual(path === "/" ? [] : [expect.stringContaining("solo gli indirizzi")]);
  }
  expect(seen).toEqual(["/"]);
});

describe("search", () => {
  test("/web sends the question to the user's SearXNG", async () => {
    const engine = await site({ "/search": results(() => [`${engine.url}/a`]) });
    const result = await ask("A", "/web orari & sportello", [quote("Sportello")], {
      web: webWith(`${engine.url}/search?q=x`),
    });
    expect(engine.seen).toEqual(["/search?q=orari+%26+sportello&format=json&language=it"]);
    expect(result.fonti).toMatchObject([{ origine: `${engine.url}/a` }]);
  });

  async function searching(parole, first, ...readings) {
    const engine = await site({ "/search": results(() => [first ?? `${engine.url}/a`]), "/a": PAGE });
    const script = [pick("cerca_web", { parole }), ...readings];
    return { ...(await ask("B", "Orari dello sportello?", script, { web: webWith(engine.url) })), seen: engine.seen };
  }

  test("only the user's words go out, and the first result is opened if its lines do not answer", async () => {
    expect(await searching("2880 euro")).toMatchObject({
      seen: [],
      avvisi: [expect.stringContaining("non hai scritto")],
    });
    expect(await searching("Orari sportello 2880", undefined, quote("non indicato"), ANSWER)).toMatchObject({
      seen: ["/search?q=orari+sportello&format=json&language=it", "/a"],
      fonti: [{ testo: "Lo sportello apre alle 9." }],
    });
  });

  test("a result on the private network is not opened", async () => {
    const inside = await site({ "/": PAGE });
    for (const url of [inside.url, inside.url.replace("127.0.0.1", "localhost")]) {
      const { avvisi } = await searching("orari", url, quote("non indicato"));
      expect([avvisi, inside.seen]).toEqual([[expect.stringContaining("rete interna")], []]);
    }
  });

  test("an engine that is missing or gives no JSON is explained", async () => {
    await expect(ask("A", "/web orari", [], { web: webWith() })).rejects.toThrow("--searxng");
    for (const pages of [{}, { "/search": PAGE }]) {
      await expect(ask("A", "/web orari", [], { web: webWith((await site(pages)).url) })).rejects.toThrow(
        "search.formats",
      );
    }
  });
});

describe("a page is refused", () => {
  test("when it redirects to another private address", async () => {
    const inside = await site({ "/": PAGE });
    const { url } = await site({ "/": to(inside.url) });
    await expect(webWith().open(url, true, signal)).rejects.toThrow("rete interna");
    expect(inside.seen).toEqual([]);
  });

  test.each([
    ["troppe volte", to("/")],
    ["non porta a una pagina web", to("data:text/plain,ciao")],
    [
      "supera i 2 MB",
      (response) => response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(3e6))),
    ],
    ["errore 404", undefined],
    ["non è una pagina di testo", (response) => response.writeHead(200, { "content-type": "image/png" }).end("x")],
  ])("%s", async (message, page) => {
    await expect(webWith().open((await site({ "/": page })).url, true, signal)).rejects.toThrow(message);
  });

  test("when it never ends", async () => {
    const { url } = await site({ "/": (response) => response.write("<p>") });
    await expect(fetchPage(url, [url], signal, { ...LIMITS, ms: 50 })).rejects.toThrow("non risponde entro");
  });
});

test("a long page is cut, and the user is told", async () => {
  const { url } = await site({ "/": `<p>${"parola ".repeat(5000)}</p>` });
  const { fonti, avvisi } = await ask("A", url, [quote("parola parola")], { web: webWith() });
  expect([fonti[0].testo.length, avvisi]).toEqual([6000, [expect.stringContaining("solo l'inizio")]]);
});

test("addresses are classified and spelt with no network", () => {
  expect(
    ["127.0.0.1", "::1", "::ffff:7f00:1", "10.1.2.3", "172.31.0.1", "fd12::1"].filter((ip) => !isPrivate(ip)),
  ).toEqual([]);
  expect(["203.0.113.7", "2001:db8::1"].filter(isPrivate)).toEqual([]);
  expect(urlsIn("Vedi [qui](HTTP://A.example/x#y), «https://b.example/Voce_(diritto)». E http://[::1]:8/a.")).toEqual([
    "http://a.example/x",
    "https://b.example/Voce_(diritto)",
    "http://[::1]:8/a",
  ]);
});
