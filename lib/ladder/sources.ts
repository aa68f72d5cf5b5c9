// The three ways to find something out. Rung A calls them by rule, and the higher rungs offer them as tools.
import { UserError } from "../errors.ts";
import { narrowed } from "./narrow.ts";
import { type LadderTurn, type Source, take, typedText } from "./turn.ts";
import { urlsIn } from "./web/address.ts";

export const NOT_COVERED = "Le fonti consultate non rispondono a questa domanda.";

/** About 2,500 tokens, which leaves a small context room for the conversation. */
const PAGE_CHARACTERS = 6000;

const WEB_OFF = "Il web è spento, e non apro indirizzi né faccio ricerche. Per accenderlo aggiungi --web al comando.";

export function nameOf({ origine, pagina }: Pick<Source, "origine" | "pagina">): string {
  return pagina === null ? origine : `${origine}, p. ${pagina}`;
}

export function outdated({ origine }: Source): string {
  return `«${origine}» è cambiato o non c'è più: questo è il testo di prima. Ripeti --indicizza.`;
}

function kept({ sources }: LadderTurn, found: Source[]): Source[] {
  sources.push(...found);
  return found;
}

export async function searchDocuments(turn: LadderTurn, question: string, topic?: string): Promise<Source[]> {
  take(turn, "documenti", topic ? `${question} (in ${topic})` : question);
  return kept(turn, await narrowed(await turn.documents.search(question, topic), question, turn.documents));
}

export async function searchWeb(turn: LadderTurn, query: string): Promise<Source[]> {
  if (!turn.web) throw new UserError(WEB_OFF);
  if (!turn.web.search) throw new UserError("Per cercare sul web indica il tuo motore di ricerca con --searxng URL.");
  take(turn, "web", query);
  return kept(turn, await turn.web.search(query, turn.runtime.signal));
}

/** An address that a model made up could carry a document's text to a stranger, so it must be one already seen. */
export async function openPage(turn: LadderTurn, address: string): Promise<Source[]> {
  if (!turn.web) throw new UserError(WEB_OFF);
  const [url = ""] = urlsIn(address);
  const typed = urlsIn(typedText(turn)).includes(url);
  if (!typed && !turn.sources.some(({ origine, pagina }) => pagina === null && origine === url)) {
    throw new UserError("Si possono aprire solo gli indirizzi scritti dall'utente o trovati con una ricerca.");
  }
  take(turn, "pagina", url);
  const page = await turn.web.open(url, typed, turn.runtime.signal);
  if (page.testo.length > PAGE_CHARACTERS) turn.warnings.push(`Di ${url} il modello ha letto solo l'inizio.`);
  return kept(turn, [{ ...page, testo: page.testo.slice(0, PAGE_CHARACTERS) }]);
}
