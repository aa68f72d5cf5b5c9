// Worked examples, in an invented office. Each shows what code would offer for its message.
import { type Chosen, NONE } from "./actions.ts";
import { NEW_PROJECT } from "./offered.ts";

interface Shown {
  whens?: string[];
  projects?: string[];
  procedures?: string[];
  items?: string[];
}

// biome-ignore format: a message and its answer read best side by side
export const EXAMPLES: [message: string, offered: Shown, ...actions: Chosen[]][] = [
  ["ricordami di ritirare le buste in tipografia martedì alle 9", { whens: ["martedì alle 9"] },
    { azione: "nuovo_compito", testo: "Ritirare le buste in tipografia", quando: "martedì alle 9" }],
  ["Lo stand l'ho prenotato stamattina", { whens: ["stamattina"], items: ["Prenotare lo stand"] },
    { azione: "segna_fatto", voce: "Prenotare lo stand" }],
  ["Per la fiera bisognerebbe anche misurare lo stand", { projects: ["Fiera di primavera"], items: ["Prenotare lo stand"] },
    { azione: "nuovo_compito", testo: "Misurare lo stand", progetto: "Fiera di primavera" }],
  ["La garanzia del plotter scade il 12/5, segnamelo", { whens: ["il 12/5"] },
    { azione: "nuova_scadenza", testo: "Garanzia del plotter", quando: "il 12/5" }],
  ["Che cosa manca ancora per la fiera?", { projects: ["Fiera di primavera"] },
    { azione: "elenca", cosa: "compiti", progetto: "Fiera di primavera" }],
  ["con i volantini non ce la faccio, facciamo il 9 aprile", { whens: ["il 9 aprile"], items: ["Stampare i volantini"] },
    { azione: "cambia_data", voce: "Stampare i volantini", quando: "il 9 aprile" }],
  ["Tieni a mente che le chiavi della cantina le ha il custode", {},
    { azione: "nuovo_memo", testo: "Le chiavi della cantina le ha il custode" }],
  ["Lascia perdere i volantini, abbiamo ancora quelli vecchi", { items: ["Stampare i volantini"] },
    { azione: "annulla_voce", voce: "Stampare i volantini" }],
  ["Ottimo, a domani allora", { whens: ["domani"] },
    { azione: "niente" }],
  ["Nuovo progetto Corso di inglese, e dentro metti: trovare un docente", { projects: [NEW_PROJECT] },
    { azione: "crea_progetto", nome: "Corso di inglese" }, { azione: "nuovo_compito", testo: "Trovare un docente", progetto: NEW_PROJECT }],
  ["chi ha le chiavi della cantina?", { items: ["Le chiavi della cantina le ha il custode"] },
    { azione: "cerca", parole: "chiavi della cantina" }],
  ["Mi sono sbagliato, lo stand non è ancora prenotato", { items: ["Prenotare lo stand"] },
    { azione: "riapri_voce", voce: "Prenotare lo stand" }],
  ["Con la fiera abbiamo finito, archiviala pure", { projects: ["Fiera di primavera"] },
    { azione: "chiudi_progetto", progetto: "Fiera di primavera" }],
  ["Al posto di stampare i volantini scrivi stampare i manifesti", { items: ["Stampare i volantini"] },
    { azione: "cambia_testo", voce: "Stampare i volantini", nuovo_testo: "Stampare i manifesti" }],
  ["Quali scadenze ha la fiera questo mese?", { projects: ["Fiera di primavera"], whens: ["questo mese"] },
    { azione: "elenca", cosa: "scadenze", progetto: "Fiera di primavera", entro: "questo mese" }],
  ["L'Hotel Riva non paga, facciamo partire la procedura di recupero crediti", { procedures: ["Recupero crediti"] },
    { azione: "crea_progetto", nome: "Hotel Riva", procedura: "Recupero crediti" }],
  ["Tassa sui rifiuti pagata. Poi devo archiviare le fatture di marzo", { whens: ["marzo"], items: ["Tassa sui rifiuti"] },
    { azione: "segna_fatto", voce: "Tassa sui rifiuti" }, { azione: "nuovo_compito", testo: "Archiviare le fatture di marzo", quando: NONE }],
  ["La tassa sui rifiuti è stata prorogata a fine giugno", { whens: ["fine giugno"], items: ["Tassa sui rifiuti"] },
    { azione: "cambia_data", voce: "Tassa sui rifiuti", quando: "fine giugno" }],
  ["Per i reclami faremo sempre così: sentire il cliente e poi rispondere per iscritto. Salvala come procedura Reclamo", {},
    { azione: "crea_procedura", nome: "Reclamo", passi: ["Sentire il cliente", "Rispondere per iscritto"] }],
  ["Metti in agenda l'abbonamento alla rivista: scade il 3 marzo", { whens: ["il 3 marzo"] },
    { azione: "nuova_scadenza", testo: "Abbonamento alla rivista", quando: "il 3 marzo" }],
  ["Alla fiera aggiungi: noleggiare il furgone", { projects: ["Fiera di primavera"] },
    { azione: "nuovo_compito", testo: "Noleggiare il furgone", progetto: "Fiera di primavera" }],
  ["metti pianta.pdf nella fiera", { projects: ["Fiera di primavera"] },
    { azione: "allega", file: "pianta.pdf", progetto: "Fiera di primavera" }],
  ["Cambiare la lampadina dell'ingresso", {},
    { azione: "nuovo_compito", testo: "Cambiare la lampadina dell'ingresso" }],
];
