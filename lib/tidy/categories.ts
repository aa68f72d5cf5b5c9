import { UserError } from "../errors.ts";
import { isStored, readText } from "../store.ts";
import { cleanStem, nameKey, wordsOf } from "./names.ts";

export interface Category {
  /** Also the name of its folder. */
  name: string;
  /** What the model is told. A category with none is for the rules alone. */
  description: string;
  /** Words that announce this kind of document, as `wordsOf` gives them, joined by spaces. */
  cues: string[];
  extensions: string[];
}

export const DUPLICATES = "Duplicati";
export const QUARANTINE = "Da controllare";
export const UNSURE = "non_so";
const RESERVED = [DUPLICATES, QUARANTINE, UNSURE, "registri", "uscita"].map(nameKey);

/** The list is part of every question, and must leave room for the file's text. */
const MENU_CHARACTERS = 800;

export const DEFAULT_LIST = `# formato 1
# Una categoria per riga:  Nome della cartella | descrizione per il modello | indizi per le regole
# La descrizione elenca i tipi di documento della cartella: il modello sceglie tra le descrizioni, senza vedere i nomi.
# Gli indizi, separati da virgole, sono estensioni (.jpg) o parole con cui comincia il titolo di un documento.
# Una categoria senza descrizione non viene proposta al modello. Per tornare a questo elenco, cancella il file.

Fatture | fatture, bollette, ricevute di acquisti, scontrini | fattura, bolletta, ricevuta, scontrino, parcella, nota di credito, invoice, receipt
Preventivi | offerte di prezzo, preventivi, stime di spesa | preventivo, offerta, quotation
Contratti | contratti, polizze, accordi | contratto, polizza, accordo, convenzione, scrittura privata, agreement
Banca | conti, bonifici, carte di credito, mutui, investimenti | estratto conto, bonifico, lista movimenti, mutuo
Fisco | tasse e dichiarazioni, imposte, cartelle esattoriali | f24, 730, certificazione unica, dichiarazione dei redditi, agenzia delle entrate
Lavoro | buste paga, curriculum, attestati, diplomi, assunzioni | busta paga, cedolino, curriculum, attestato
Salute | referti, visite, farmaci, esami medici | referto, ricetta medica, certificato medico, prescrizione
Viaggi | biglietti, alberghi, itinerari, voli | biglietto, carta d'imbarco, itinerario, boarding pass
Manuali | istruzioni e guide, manuali | manuale, istruzioni, guida, user manual
Riunioni | verbali e convocazioni, delibere, appunti di riunioni | verbale di assemblea, verbale di riunione, convocazione, ordine del giorno
Altro | lettere personali, articoli, annunci e ogni altro documento

Immagini | | .jpg .jpeg .png .gif .heic .heif .webp .avif .tif .tiff .bmp .svg .psd .dng .cr2 .nef
Audio | | .mp3 .m4a .wav .flac .aac .ogg .opus .aiff
Video | | .mp4 .mov .m4v .mkv .avi .webm .wmv
Archivi | | .zip .rar .7z .tar .gz .tgz .bz2 .xz
Programmi | | .dmg .pkg .exe .msi .iso .deb .apk .jar
Tabelle | | .xlsx .xls .xlsm .ods .csv .tsv .numbers
Presentazioni | | .pptx .ppt .odp
Libri | | .epub .mobi .azw3
Calendari e contatti | | .ics .vcf
Codice | | .js .ts .py .sh .sql .json .css .ipynb
`;

export const offered = (categories: Category[]): Category[] => categories.filter(({ description }) => description);

/** What the model chooses from, each line with its folder. A description that two folders share needs their names. */
export function menuOf(categories: Category[]): Map<string, string> {
  const isShared = (text: string): boolean => categories.filter(({ description }) => description === text).length > 1;
  return new Map(
    offered(categories).map(({ name, description }) => [
      isShared(description) ? `${name}: ${description}` : description,
      name,
    ]),
  );
}

function parseLine(line: string): Category {
  const [name = "", description = "", ...rest] = line.split("|").map((part) => part.trim().normalize("NFC"));
  const hints = rest.join(",").toLowerCase();
  const extension = /(?<![^\s,;])\*?(\.[a-z\d]+)/g;
  const cues = hints.replace(extension, ",").split(/[,;]/);
  const extensions = [...hints.matchAll(extension)].map(([, found = ""]) => found);
  return {
    name,
    // A name alone on its line describes itself.
    description: description || (hints ? "" : name.toLowerCase()),
    cues: cues.map((cue) => wordsOf(cue).join(" ")).filter(Boolean),
    extensions,
  };
}

export function parseCategories(text: string, path = "categorie.txt"): Category[] {
  const refuse = (why: string): never => {
    throw new UserError(`In «${path}» ${why}`);
  };
  if (text.startsWith("{\\rtf")) refuse("c'è testo formattato. In TextEdit scegli Formato › Converti in solo testo.");
  if (Number(/^# formato (\d+)/m.exec(text)?.[1]) > 1) refuse("c'è un formato più recente: aggiorna agente-locale.");
  const categories: Category[] = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (/^\s*(#|$)/.test(line)) continue;
    const category = parseLine(line);
    const { name, extensions } = category;
    const where = `alla riga ${index + 1}`;
    if (!name || cleanStem(name) !== name || name.length > 40)
      refuse(`${where} serve un nome breve, di sole lettere, cifre e spazi. Dopo il nome va il segno «|».`);
    if (RESERVED.includes(nameKey(name))) refuse(`${where} il nome «${name}» è riservato: scegline un altro.`);
    if (categories.some((other) => nameKey(other.name) === nameKey(name)))
      refuse(`${where} la categoria «${name}» è ripetuta: lasciane una.`);
    const shared = extensions.find((one) => categories.some((other) => other.extensions.includes(one)));
    if (shared) refuse(`${where} l'estensione ${shared} è già di un'altra categoria: lasciala in una sola.`);
    categories.push(category);
  }
  if (offered(categories).length === 0) refuse("serve almeno una categoria con una descrizione.");
  if ([...menuOf(categories).keys()].join("\n").length > MENU_CHARACTERS)
    refuse(`le descrizioni superano i ${MENU_CHARACTERS} caratteri: accorciale, o togli qualche categoria.`);
  return categories;
}

export function readCategories(path: string): Category[] {
  if (!isStored(path)) return parseCategories(DEFAULT_LIST);
  const text = readText(path);
  if (text.includes("\ufffd")) throw new UserError(`«${path}» non è in UTF-8: salvalo di nuovo con quella codifica.`);
  return parseCategories(text, path);
}
