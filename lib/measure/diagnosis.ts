import type { Ending } from "../log/events.ts";
import { eventsOf, type Logged } from "../log/read.ts";

export const DIAGNOSES = {
  dichiarato_non_scritto: "dice di aver scritto, ma non ha scritto",
  chiamata_come_testo: "chiamata scritta come testo",
  non_scritto: "si ferma senza scrivere",
  copiato_male: "risultato giusto, copiato male",
  conto_sbagliato: "conto sbagliato",
  dati_inventati: "dati inventati",
  campo_sbagliato: "valore vero nel campo sbagliato",
  dato_mancante: "dato mancante",
  illeggibile: "documento illeggibile",
  chiamata_respinta: "chiamata respinta dai controlli",
  risposta_sbagliata: "risposta sbagliata",
  contesto_pieno: "contesto pieno",
  troppi_passi: "passi esauriti",
  tempo_scaduto: "tempo esaurito",
  errore_server: "errore del server",
};

export interface Diagnosis {
  diagnosi: keyof typeof DIAGNOSES;
  /** The line of the log that shows it. */
  riga: number;
  dettaglio?: string | undefined;
}

const STOPS = ["contesto_pieno", "troppi_passi", "tempo_scaduto", "errore_server"] as const;
/** "Scritto" is a claim only after a verb: contracts speak of an "accordo scritto". */
const CLAIMS =
  /(?<!\bnon (?:\S+ ){0,3})\b(?:salvat[oaie]|(?:ho|abbiamo|stat[oaie]|nota|file) (?:\S+ )?(?:scritt|creat|registrat|generat|preparat)[oaie]|saved|created)\b/i;

/** A tool's name in any of the frames that models put around a call. */
const callTo = (tool: string): RegExp => new RegExp(`${tool}(?:\\(|\\W*(?:\\{|ARGS|arg|param))|name\\W+${tool}`);

/** Why an agent left its work undone. These causes are the same for any task. */
export function whyUnwritten(events: Logged[]): Diagnosis {
  const end = eventsOf(events, "fine_ciclo").at(-1);
  const stop = STOPS.find((ending: Ending) => ending === end?.esito);
  if (end && stop) return { diagnosi: stop, riga: end.riga, dettaglio: end.dettaglio };

  const tools = eventsOf(events, "richiesta").at(-1)?.strumenti ?? [];
  const recovered = new Set(eventsOf(events, "chiamata").map(({ riga }) => riga - 1));
  const words = eventsOf(events, "risposta").filter(
    ({ chiamate, riga }) => chiamate.length === 0 && !recovered.has(riga),
  );
  const asText = words.findLast(({ testo }) => tools.some((tool) => callTo(tool).test(testo)));
  if (asText) return { diagnosi: "chiamata_come_testo", riga: asText.riga };
  const claim = words.findLast(({ testo }) => CLAIMS.test(testo));
  if (claim) return { diagnosi: "dichiarato_non_scritto", riga: claim.riga };
  const cut = words.at(-1)?.troncata ? "La risposta è stata troncata." : undefined;
  const last = end?.dettaglio ? end : (words.at(-1) ?? end ?? events.at(-1));
  return { diagnosi: "non_scritto", riga: last?.riga ?? 1, dettaglio: end?.dettaglio ?? cut };
}
