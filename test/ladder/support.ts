import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { NOT_STATED } from "../../lib/agent/form.ts";
import { answer } from "../../lib/ladder/answer.ts";
import { call, scripted, surroundings } from "../support/scripted.ts";

export const FEE = {
  origine: "pulizie.pdf",
  pagina: 2,
  testo: "Il canone è di euro 2.880,00 e scade il 31 gennaio 2027.",
};
export const fenced = (code, language = "js") => `\`\`\`${language}\n${code}\n\`\`\``;

/** The model's two forms: its choice of a tool, and its reading of the sources. */
export const pick = (strumento, input) => call("scegli_strumento", { scelta: { strumento, ...input } });
export const quote = (frase, risposta = frase) => call("rispondi", { frase, risposta });

const toolsIn = ({ messages: [system] }) =>
  [...system.content.matchAll(/^- (\w+_\w+|nessuno):/gm)].map(([, name]) => name);

/** Documents that speak only of a fee. `searches` lists what they were asked. */
export function documents(topics = ["contratti"]) {
  const searches = [];
  const search = async (...asked) => (searches.push(asked) && /canone/i.test(asked[0]) ? [FEE] : []);
  return { searches, topics: async () => topics, search };
}

/** One question on one rung, with a scripted model. */
export async function ask(rung, text, script, { history = [], settings, ...more } = {}) {
  const model = scripted(script);
  const resources = { documents: documents(), web: null, reviewer: false, ...more };
  const pieces = [];
  const runtime = surroundings(model, { settings, onText: (piece) => pieces.push(piece) });
  const result = await answer(rung, { text, history }, resources, runtime);
  const offered = model.requests.map(toolsIn);
  const results = runtime.events.filter(({ tipo }) => tipo === "risultato");
  return {
    ...result,
    heard: pieces.join(""),
    requests: model.requests,
    offered,
    results,
    searches: resources.documents.searches,
  };
}

/** A site on loopback. A page is HTML, or a function of the response. `seen` lists the addresses asked for. */
export async function site(pages) {
  const seen = [];
  const server = createServer((request, response) => {
    seen.push(request.url);
    const page = pages[request.url.split("?")[0]];
    if (typeof page === "function") page(response);
    else response.writeHead(page ? 200 : 404, { "content-type": "text/html" }).end(page);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, seen };
}

const stems = (text) => text.toLowerCase().match(/\p{L}{5}/gu) ?? [];

/** The sentence of the sources that shares most words with the question. */
function quoting(sources, question) {
  const sentences = sources.replace(/^(## |Cerca: ).*/gm, "").split(/(?<=\p{L}{4}\.|\d{4}\.|IVA\.)\s|\n/u);
  const wanted = [...stems(question.replace(/quanto/i, "")), ...(/quanto/i.test(question) ? ["euro", "al mese"] : [])];
  const score = (sentence) =>
    /\d/.test(sentence) ? wanted.filter((stem) => sentence.toLowerCase().includes(stem)).length : 0;
  const [best] = sentences.filter((sentence) => !sentence.startsWith("Art.")).toSorted((a, b) => score(b) - score(a));
  return best && score(best) > 0 && !/IBAN/.test(question) ? best : NOT_STATED;
}

function routing(tools, question) {
  const url = /https?:\S+/.exec(question)?.[0];
  const rules = [
    [/funzione/, "passa_a_programmatore"],
    [/funzione/, "chiedi_al_programmatore", { compito: question }],
    [/https?:|fiera/, "passa_a_ricercatore"],
    [/https?:/, "apri_pagina", { url }],
    [/fiera/, "cerca_web", { parole: question }],
    [/Brilla|contratto|gestionale/, "passa_a_archivista"],
    [/Brilla|contratto|gestionale/, "cerca_documenti", { domanda: question }],
  ];
  const [, name = "nessuno", input] = rules.find(([words, tool]) => words.test(question) && tools.includes(tool)) ?? [];
  return pick(name, input);
}

/** A stand-in for a model that routes by keywords and answers by quoting. It fits a fake server too. */
export function keywords(request) {
  const { messages } = request;
  const asked = messages.findLast(
    ({ content }) => !content.startsWith("Rispondi solo") && !content.startsWith("{"),
  ).content;
  const [sources, question] = asked.split("\n\nDomanda: ");
  if (messages[0].content.includes("revisore"))
    return call("giudica", { motivo: "Ho letto il codice.", approvato: !/\.sum\(|\.at\(/.test(asked) });
  if (question) return quote(quoting(sources, question));
  if (toolsIn(request).length > 0) return routing(toolsIn(request), asked);
  if (asked.includes("```")) return { content: "Ecco la funzione." };
  if (/funzione Python/.test(asked))
    return { content: fenced('def iniziali(nome):\n    return "".join(p[0] for p in nome.split())', "python") };
  if (/funzione/.test(asked)) return { content: fenced("const conIva = (importo) => importo * 1.22;", "javascript") };
  return { content: /Piemonte/.test(asked) ? "Torino." : "Non lo so." };
}
