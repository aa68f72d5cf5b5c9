import { Command, Option, type OptionValues } from "commander";
import { count, list, port, temperature, trials, typedDay } from "./flag-values.ts";
import { inItalian } from "./usage.ts";

/** A command's file exports `run`, which takes the arguments, the flags and the whole program, and returns the exit status. */
type Loader = () => Promise<{ run: (...input: never[]) => Promise<number> }>;

type Define = (usage: string, description: string, load: Loader) => Command;

const VERSION = "guidata (predefinita), divisa, con-strumento, senza-strumento o regole";

const OWN_TASK = "misura un compito tuo invece delle scadenze, in una prova se non dici --prove";

function ownAgent(...versions: string[]): Option {
  const description = "misura l'agente che hai scritto nei laboratori, in una prova se non dici --prove";
  return new Option("--agente", description).conflicts(["compito", ...versions]);
}

/** The flags of a command that runs the loop. */
function withLimits(command: Command): Command {
  return command
    .option("--passi <n>", "quante risposte può dare il modello, al massimo", count)
    .option("--tempo <secondi>", "quanto tempo ha il modello per un compito, al massimo", count);
}

/** The flags of a command that measures. */
function withTrials(command: Command, usual = 10): Command {
  return withLimits(command)
    .option("--prove <n>", `quante prove fare (${usual} se non lo dici)`, trials)
    .option("--temperatura <t>", "quanto varia il modello (0,2 se non lo dici)", temperature)
    .option("--seme <n>", "il seme della prima prova, per ripetere una misura", count)
    .option("--senza-recupero", "spegne gli aiuti del ciclo: chiamate recuperate, chiamate scartate e sollecito");
}

function deadlineCommands(define: Define): void {
  withLimits(
    define(
      "scadenze [percorsi...]",
      "legge i documenti, chiede conferma e scrive le scadenze",
      () => import("./scadenze.ts"),
    ),
  )
    .option("--versione <nome>", VERSION)
    .option("--si", "approva senza chiedere i contratti che non hanno dubbi")
    .option("--rileggi", "rilegge anche i documenti già approvati");

  define("prossime", "mostra che cosa scade, dall'archivio e senza modello", () => import("./prossime.ts")).option(
    "--giorni <n>",
    "solo i termini che cadono entro tanti giorni",
    count,
  );

  define(
    "contratto <azione> <nome...>",
    "agisce su un contratto: mostra, tieni, lettera, inviata, annota, correggi, aggiungi, separa, rimuovi",
    () => import("./contratto.ts"),
  )
    .option("--fino <data>", "con «tieni»: decide per tutti i termini che lo chiuderebbero prima di quel giorno")
    .option("--recesso", "con «lettera» e «inviata»: un recesso, non una disdetta")
    .option("--il <data>", "con «inviata»: il giorno dell'invio, se non è oggi")
    .option("--ricevuta <file>", "con «inviata»: la ricevuta da conservare")
    .option("--annulla", "con «tieni» e «inviata»: toglie il segno")
    .option("--responsabile <nome>", "con «annota»: chi lo segue")
    .option("--nota <testo>", "con «annota»: un appunto")
    .option("--anticipo <durata>", "con «annota»: quanto prima del termine vuoi il promemoria")
    .option("--dati <testo>", "con «aggiungi»: i campi, come «scadenza 31/1/2027; preavviso 60 giorni; rinnovo 1 anno»")
    .option("--si", "con «rimuovi»: non chiede conferma");

  define(
    "ditta [nome...]",
    "i dati della tua ditta, per i nomi dei contratti e per le lettere",
    () => import("./ditta.ts"),
  )
    .option("--indirizzo <testo>", "la sede")
    .option("--partita-iva <numero>", "la partita IVA")
    .option("--luogo <città>", "il luogo accanto alla data")
    .option("--firmatario <testo>", "nome e qualifica di chi firma")
    .option("--anticipo <durata>", "quanto prima di ogni termine vuoi il promemoria");

  define("avvisami", "attiva una notifica al giorno sui termini vicini, senza modello", () => import("./avvisami.ts"))
    .option("--ora <ora>", "a che ora (alle 9 se non lo dici)")
    .option("--si", "la attiva senza chiedere")
    .option("--adesso", "manda subito la notifica di oggi, se c'è qualcosa da dire")
    .option("--togli", "toglie la notifica");

  define("archivio", "elenca le copie dell'archivio delle scadenze, o torna a una", () => import("./archivio.ts"))
    .option("--ripristina <numero>", "torna a questa copia", count)
    .option("--si", "con --ripristina: non chiede conferma");

  withTrials(
    define("conta [cartella]", "ripete la lettura più volte e conta quante riescono", () => import("./conta.ts")),
  )
    .option("--versione <nome>", VERSION)
    .option("--compito <file>", OWN_TASK)
    .addOption(ownAgent("versione"));

  withTrials(
    define("confronta [cartella]", "misura più modelli e versioni, fianco a fianco", () => import("./confronta.ts")),
  )
    .option("--modelli <elenco>", "separati da virgole (4b,8b se non lo dici)", list)
    .option("--versioni <elenco>", "separate da virgole (guidata se non lo dici)", list)
    .option("--pubblicata", "rifà l'esperimento pubblicato: tre versioni, 20 prove, senza recupero")
    .option("--aula", "un confronto breve, per un quarto d'ora di lezione")
    .option("--compito <file>", OWN_TASK)
    .addOption(ownAgent("versioni", "pubblicata", "aula"));
}

function courseCommands(define: Define): void {
  define("corso", "mostra a che punto sei e il prossimo passo", () => import("./corso.ts"))
    .option("--esporta", "scrive la consegna per il docente, senza testo dei contratti")
    .option("--nome <nome>", "il tuo nome, per la consegna")
    .option("--classe <cartella>", "per il docente: riunisce le consegne di una classe")
    .option("--docente", "per il docente: prepara diapositive, foglio dei comandi e soluzioni");

  define("lezione [numero]", "mostra una lezione", () => import("./lezione.ts"))
    .option("--tutta", "senza fermarsi tra una parte e l'altra")
    .option("--parte <n>", "riprende da questa parte", count);

  define("lab [numero]", "controlla il tuo laboratorio; «lab cancello» è l'esercitazione", () => import("./lab.ts"))
    .option("--senza-codice", "il laboratorio per chi non programma")
    .option("--suggerimento", "un aiuto in più ogni volta")
    .option("--osserva", "ricontrolla ogni volta che salvi il file")
    .option("--ricomincia", "riparte da capo, e tiene una copia del tuo lavoro")
    .option("--soluzione", "mostra la soluzione, senza toccare il tuo file")
    .option("--dal-vivo", "superati i controlli, prova il tuo codice con un modello vero")
    .option("--documento <file>", "con --dal-vivo, nei lab 4, 5 e 6: il contratto da leggere")
    .option("--seme <n>", "con «cancello»: gli stessi contratti per tutta la classe", count);

  define("quiz [numero]", "fa il quiz di una lezione", () => import("./quiz.ts"))
    .option("--ripasso", "solo le domande che hai sbagliato")
    .option("--seme <n>", "lo stesso ordine per tutta la classe", count);
}

function projectCommands(define: Define): void {
  withLimits(
    define(
      "compito [file] [percorsi...]",
      "esegue un compito che hai scritto tu, senza codice",
      () => import("./compito.ts"),
    ),
  )
    .option("--nuovo", "prepara in compiti/ un file da adattare")
    .option("--controlla", "cerca gli errori nel file, senza usare il modello")
    .option("--si", "approva senza chiedere i documenti che non hanno dubbi")
    .option("--rileggi", "ripropone anche i documenti già confermati")
    .option("--togli <documento>", "toglie un documento dalla nota e dalla tabella");

  define("riordina <cartella>", "mette in ordine una cartella, come Download", () => import("./riordina.ts"))
    .option("--si", "applica il piano senza chiedere")
    .option("--annulla", "rimette tutto com'era prima dell'ultimo riordino")
    .option("--senza-modello", "usa solo le regole e cerca i duplicati")
    .option("--rileggi", "chiede di nuovo al modello anche ciò che ha già risposto")
    .option("--fermi-da <minuti>", "lascia stare i file arrivati o cambiati da meno di tanti minuti", count)
    .option("--categorie", "apre l'elenco delle categorie, per cambiarlo")
    .option("--git", "d'ora in poi tiene il diario in git, un commit per riordino")
    .option("--ogni-ora", "attiva il riordino automatico, una volta all'ora")
    .option("--togli-ogni-ora", "toglie il riordino automatico")
    .option("--esempio", "crea la cartella con dei file inventati, per fare pratica");

  withTrials(
    define(
      "chiedi [domanda...]",
      "risponde su documenti e codice, a cinque gradini di autonomia",
      () => import("./chiedi.ts"),
    ),
    1,
  )
    .option("--gradino <nome>", "0, A, B, C oppure D (B se non lo dici)")
    .option("--indicizza <cartella>", "legge una cartella, oppure «esempi», «difficili» o «lezioni»")
    .option("--argomento <nome>", "l'argomento in cui indicizzare o cercare")
    .option("--argomenti", "elenca gli argomenti indicizzati")
    .option("--dimentica <argomento>", "toglie un argomento dall'indice, senza toccare i file")
    .option("--cerca", "mostra i passaggi trovati, senza farli leggere al modello")
    .option("--embedding <nome>", "il modello che cerca per significato, oppure «nessuno»")
    .option("--server-embedding <url>", "il server di quel modello, se è un altro")
    .option("--web", "accende il web: le ricerche e gli indirizzi escono da questo computer")
    .addOption(new Option("--searxng <url>", "con --web: il tuo motore di ricerca").env("AGENTE_SEARXNG"))
    .option("--revisore", "ai gradini C e D, fa rileggere il codice; con --misura, misura il revisore")
    .option("--misura", "misura i gradini su dieci domande con risposta nota")
    .option("--servi", "offre i gradini come modelli, con l'API di Ollama")
    .option("--porta <n>", "con --servi: la porta su cui ascoltare", count);

  withTrials(
    define(
      "ufficio [messaggio...]",
      "l'assistente per progetti, compiti, memo e scadenze",
      () => import("./ufficio.ts"),
    ),
  )
    .option("--si", "scrive senza chiedere; le varianti le approva sempre una persona")
    .option("--voce <file>", "ascolta una nota vocale, al posto del messaggio")
    .option("--scarica", "con --voce, scarica senza chiedere il modello che ascolta")
    .option("--foto <file>", "legge un foglio fotografato, e ne propone la scadenza")
    .option("--telegram", "risponde da un tuo bot di Telegram; vuole anche --remoto")
    .option("--abbina", "con --telegram, abbina un'altra chat al posto di quella di prima")
    .option("--elenco [cosa]", "progetti, compiti, scadenze, memo, documenti o procedure, senza modello")
    .option("--esporta", "stampa tutto in JSON, senza modello")
    .option("--importa <file>", "rimette in un ufficio vuoto, o che non si apre, ciò che --esporta ha scritto")
    .option("--esempio", "riempie un ufficio vuoto con i dati della lezione")
    .option("--misura", "conta quante richieste di ogni giorno riescono, in una prova se non dici --prove")
    .option("--chiamate <n>", "quante azioni può chiedere un messaggio (5 se non lo dici)", count)
    .option("--soglia <n>", "dopo quanti progetti una deviazione viene proposta (3 se non lo dici)", count)
    .option("--embedding <nome>", "il modello per cercare per significato, oppure «nessuno»")
    .option("--server-embedding <url>", "l'indirizzo del server che lo offre");
}

function toolCommands(define: Define): void {
  define("apri", "apre nel browser la pagina con documenti, scadenze e corso", () => import("./apri.ts"))
    .option("--porta <n>", "la porta su cui ascoltare (una libera se non lo dici)", port)
    .option("--senza-browser", "stampa solo l'indirizzo");

  define("registro [file]", "racconta che cosa è successo in un'esecuzione", () => import("./registro.ts"))
    .option("--elenco", "elenca i registri")
    .option("--esempi", "elenca i registri del corso, da studiare senza un modello")
    .option("--completo", "mostra per intero messaggi e risultati")
    .option("--cancella", "cancella i registri, che contengono testo dei contratti");

  define("prepara", "controlla questo computer e prepara un modello", () => import("./prepara.ts")).option(
    "--scarica",
    "scarica senza chiedere il modello che manca",
  );

  define(
    "modelli [azione] [nome]",
    "elenca i modelli; «scarica NOME» ne scarica uno, «usa NOME» lo sceglie",
    () => import("./modelli.ts"),
  );
}

/** Runs the command that these words name, and resolves to its exit status. */
export async function runProgram(words: string[], signal: AbortSignal): Promise<number> {
  const program = inItalian(new Command("agente"))
    .description("Corso e strumenti per agenti con modelli locali. Senza comando, legge i contratti in contratti/.")
    .addOption(new Option("--modello <nome>", "4b, 8b, il nome di un modello o un file .gguf").env("AGENTE_MODELLO"))
    .addOption(new Option("--server <url>", "l'indirizzo di un server già avviato").env("AGENTE_SERVER"))
    .option("--remoto", "permette di mandare i documenti fuori da questo computer")
    .option("--lavoro <cartella>", "dove stanno uscita/ e registri/", ".")
    .option("--oggi <data>", "conta come se oggi fosse questo giorno, per esempio 11/10/2026")
    .option("--json", "stampa il risultato in JSON, senza fare domande");
  let status = 0;

  // Each command is loaded only when it runs, so that `--help` stays quick.
  const define: Define = (usage, description, load) => {
    const defined = program.command(usage).description(description);
    return defined.action(async () => {
      const { run } = await load();
      const options: OptionValues = { ...defined.optsWithGlobals(), signal };
      if (options.oggi !== undefined) options.oggi = await typedDay(options.oggi);
      status = await run(...([...defined.processedArgs, options, program] as never[]));
    });
  };
  for (const commands of [deadlineCommands, courseCommands, projectCommands, toolCommands]) commands(define);

  // With no command, the flags go to `scadenze`. A misspelt command is an error, never a file name.
  const defaultCommand = program.commands[0] as Command;
  program.allowUnknownOption().allowExcessArguments();
  program.action(async () => {
    const [first] = program.args;
    if (first && !first.startsWith("-")) program.error(`Il comando «${first}» non esiste.`);
    await defaultCommand.parseAsync(program.args, { from: "user" });
  });
  await program.parseAsync(words, { from: "user" });
  return status;
}
