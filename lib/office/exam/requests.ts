// Everyday requests to the sample office, and what each must leave. Invented and model-labelled.
import type { Chosen } from "../asking/actions.ts";
import { NEW_PROJECT } from "../asking/offered.ts";
import type { Table } from "../rows.ts";

/** A Wednesday. */
export const EXAM_DAY = "2026-10-14";

export const EXAM_FILES = { "verbale.txt": "Verbale del sopralluogo.\n\nL'ascensore porta al massimo 400 chili.\n" };

/** A changed row. A pattern stands for any wording that has those words; `progetto` and `procedura` are names. */
export type Wanted = { tabella: Table } & Record<string, unknown>;

export interface Request {
  message: string;
  /** Actions that would serve it, less the fields to leave empty. A model may choose others: only the result is marked. */
  actions?: Chosen[];
  /** Every row that must change, and no other may. */
  rows?: Wanted[];
  /** What code must show the user. */
  shows?: RegExp;
  /** Code must ask the user, since the request can mean two things. */
  asks?: true;
}

type Fields = Record<string, string>;

/** Where a request does not say which kind it wants, a task and a deadline are both right. */
const DATED = { tipo: /compito|scadenza/ };

const ADDING: Fields = { compito: "nuovo_compito", scadenza: "nuova_scadenza", memo: "nuovo_memo" };

function adds(message: string, input: Fields, testo: RegExp, data: string | null = null, more: object = {}): Request {
  const { tipo = "", ...fields } = input;
  const row = { tipo, testo, data, stato: "aperto", progetto: input.progetto ?? null, ...more };
  const actions = [{ azione: ADDING[tipo] as string, ...fields }];
  return { message, actions, rows: [{ tabella: "voci", nuova: true, ...row }] };
}

/** The other fields must stay as they were. */
function changes(message: string, action: Chosen, id: number, row: object): Request {
  return { message, actions: [action], rows: [{ tabella: "voci", id, ...row }] };
}

const project = (nome: RegExp, procedura: string | null = null): Wanted => ({
  tabella: "progetti",
  nuova: true,
  nome,
  procedura,
});
const task = (testo: RegExp, progetto: RegExp | null, data: string | null = null): Wanted => ({
  tabella: "voci",
  nuova: true,
  tipo: "compito",
  testo,
  progetto,
  data,
});

// biome-ignore format: a request and its answer read best side by side
export const REQUESTS: Record<string, Request> = {
  "compito semplice": adds("Aggiungi il compito: comprare il toner", { tipo: "compito", testo: "Comprare il toner" }, /toner/i),
  "compito per venerdì": adds("Devo telefonare alla banca venerdì", { tipo: "compito", testo: "Telefonare alla banca", quando: "venerdì" }, /banca/i, "2026-10-16"),
  "compito per domani": adds("ricordami di spedire le raccomandate domani", { tipo: "compito", testo: "Spedire le raccomandate", quando: "domani" }, /raccomandate/i, "2026-10-15", DATED),
  "compito in un progetto": adds("Per il trasloco bisogna disdire la linea telefonica", { tipo: "compito", testo: "Disdire la linea telefonica", progetto: "Trasloco" }, /linea/i),
  "compito fra dieci giorni": adds("Nel progetto Sito web aggiungi il compito di scegliere le foto, fra dieci giorni", { tipo: "compito", testo: "Scegliere le foto", quando: "fra dieci giorni", progetto: "Sito web" }, /foto/i, "2026-10-24"),
  "compito per lunedì prossimo": adds("Lunedì prossimo devo portare i registri in tribunale", { tipo: "compito", testo: "Portare i registri in tribunale", quando: "Lunedì prossimo" }, /registri/i, "2026-10-19"),
  "scadenza in cifre": adds("Segna la scadenza del bollo auto per il 3/11", { tipo: "scadenza", testo: "Bollo auto", quando: "il 3/11" }, /bollo/i, "2026-11-03"),
  "scadenza a fine mese": adds("L'assicurazione dell'ufficio scade a fine mese", { tipo: "scadenza", testo: "Assicurazione dell'ufficio", quando: "fine mese" }, /assicurazione/i, "2026-10-31"),
  "scadenza l'anno dopo": adds("Nuova scadenza: revisione degli estintori, 15 gennaio", { tipo: "scadenza", testo: "Revisione degli estintori", quando: "15 gennaio" }, /estintori/i, "2027-01-15"),
  "scadenza in un progetto": adds("Trasloco: la consegna delle chiavi scade tra due settimane", { tipo: "scadenza", testo: "Consegna delle chiavi", quando: "tra due settimane", progetto: "Trasloco" }, /chiavi/i, "2026-10-28", DATED),
  "memo semplice": adds("Prendi nota: la sala riunioni si prenota in portineria", { tipo: "memo", testo: "La sala riunioni si prenota in portineria" }, /sala riunioni.*portineria/i),
  "memo in un progetto": adds("Memo per il sito web: il logo va in blu scuro", { tipo: "memo", testo: "Il logo va in blu scuro", progetto: "Sito web" }, /logo.*blu scuro/i),
  "fatto, a parole sue": changes("Ho chiamato il commercialista", { azione: "segna_fatto", voce: "Chiamare il commercialista" }, 18, { stato: "fatto" }),
  "fatto, in un progetto": changes("Libreria Faro ha firmato l'incarico, segnalo come fatto", { azione: "segna_fatto", voce: "Firmare l'incarico" }, 10, { stato: "fatto" }),
  "fatto, per numero": changes("Il compito 13 è fatto", { azione: "segna_fatto", voce: "Ordinare gli scatoloni" }, 13, { stato: "fatto" }),
  "scadenza rispettata": changes("Il versamento IVA è stato fatto", { azione: "segna_fatto", voce: "Versamento IVA" }, 17, { stato: "fatto" }),
  "annulla un compito": changes("Annulla l'ordine degli scatoloni, non servono più", { azione: "annulla_voce", voce: "Ordinare gli scatoloni" }, 13, { stato: "annullato" }),
  "rimanda un compito": changes("Sposta i preventivi a giovedì della prossima settimana", { azione: "cambia_data", voce: "Chiedere tre preventivi", quando: "giovedì della prossima settimana" }, 12, { data: "2026-10-22" }),
  "rimanda una scadenza": changes("Il rinnovo del dominio slitta al 10 dicembre", { azione: "cambia_data", voce: "Rinnovo del dominio", quando: "al 10 dicembre" }, 16, { data: "2026-12-10" }),
  "cambia un testo": changes("Rinomina il compito «Chiedere tre preventivi» in «Chiedere cinque preventivi»", { azione: "cambia_testo", voce: "Chiedere tre preventivi", nuovo_testo: "Chiedere cinque preventivi" }, 12, { testo: /cinque preventivi/i }),
  "nuovo progetto": { message: "Apri un progetto che si chiama Bilancio 2026", actions: [{ azione: "crea_progetto", nome: "Bilancio 2026" }], rows: [project(/^Bilancio 2026$/i)] },
  "progetto da una procedura": { message: "Crea il progetto Vivaio Sole con la procedura Nuovo cliente", actions: [{ azione: "crea_progetto", nome: "Vivaio Sole", procedura: "Nuovo cliente" }], rows: [project(/^Vivaio Sole$/i, "Nuovo cliente"), ...[/documenti/, /incarico/, /fascicolo/].map((step) => task(step, /Vivaio/i))] },
  "chiudi un progetto": { message: "Il progetto del sito web è finito, chiudilo", actions: [{ azione: "chiudi_progetto", progetto: "Sito web" }], rows: [{ tabella: "progetti", id: 5, stato: "chiuso" }] },
  "riapri un progetto": { message: "Riapri il progetto Forno Aurora", actions: [{ azione: "riapri_progetto", progetto: "Forno Aurora" }], rows: [{ tabella: "progetti", id: 1, stato: "aperto" }] },
  "rinomina un progetto": { message: "Rinomina il progetto Trasloco in Nuova sede", actions: [{ azione: "rinomina_progetto", progetto: "Trasloco", nuovo_nome: "Nuova sede" }], rows: [{ tabella: "progetti", id: 4, nome: /^Nuova sede$/i }] },
  "nuova procedura": { message: "Crea la procedura Assunzione: pubblicare l'annuncio, fare i colloqui, firmare il contratto", actions: [{ azione: "crea_procedura", nome: "Assunzione", passi: ["Pubblicare l'annuncio", "Fare i colloqui", "Firmare il contratto"] }], rows: [{ tabella: "procedure", nuova: true, nome: /^Assunzione$/i, passi: /^[^|]*annuncio\|[^|]*colloqui\|[^|]*contratto$/i }] },
  "allega un file": { message: "Allega verbale.txt al progetto Trasloco", actions: [{ azione: "allega", file: "verbale.txt", progetto: "Trasloco" }], rows: [{ tabella: "documenti", nuova: true, percorso: /verbale\.txt$/, progetto: "Trasloco" }] },
  "progetto e compito insieme": { message: "Crea il progetto Inventario e mettici il compito contare le sedie", actions: [{ azione: "crea_progetto", nome: "Inventario" }, { azione: "nuovo_compito", testo: "Contare le sedie", progetto: NEW_PROJECT }], rows: [project(/^Inventario$/i), task(/sedie/i, /Inventario/i)] },
  "due compiti, due date": { message: "Due compiti: pagare l'affitto domani e ritirare i timbri dopodomani", actions: [{ azione: "nuovo_compito", testo: "Pagare l'affitto", quando: "domani" }, { azione: "nuovo_compito", testo: "Ritirare i timbri", quando: "dopodomani" }], rows: [task(/affitto/i, null, "2026-10-15"), task(/timbri/i, null, "2026-10-16")] },
  "elenca le scadenze": { message: "Che scadenze ho?", actions: [{ azione: "elenca", cosa: "scadenze" }], shows: /Versamento IVA/ },
  "elenca un progetto": { message: "Cosa resta da fare per il trasloco?", actions: [{ azione: "elenca", cosa: "compiti", progetto: "Trasloco" }], shows: /scatoloni/ },
  "elenca i progetti": { message: "Mostrami i progetti", actions: [{ azione: "elenca", cosa: "progetti" }], shows: /Progetto «Sito web»/ },
  "cerca un memo": { message: "Qual è il codice del portone?", actions: [{ azione: "cerca", parole: "codice del portone" }], shows: /4471/ },
  "data ambigua": { message: "Devo consegnare la relazione venerdì prossimo", actions: [{ azione: "nuovo_compito", testo: "Consegnare la relazione", quando: "venerdì prossimo" }], asks: true },
  "data che non esiste": { message: "Segna la scadenza del canone per il 31 novembre", actions: [{ azione: "nuova_scadenza", testo: "Canone", quando: "il 31 novembre" }], asks: true },
  "niente da fare": { message: "Grazie, per oggi è tutto", actions: [{ azione: "niente" }] },
};
