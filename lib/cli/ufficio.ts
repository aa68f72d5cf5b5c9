import type { Run } from "../agent/run.ts";
import { rowJson, whatIsDue } from "../deadlines/index.ts";
import { UsageError, UserError } from "../errors.ts";
import type { OfficeSetup } from "../office/index.ts";
import {
  asksForHelp,
  HELP,
  importOffice,
  isEmpty,
  LIMITS,
  LISTS,
  list,
  type Message,
  messageInFile,
  needsModel,
  openOffice,
  readExport,
  restore,
  sampleOffice,
  THRESHOLD,
  weightOf,
} from "../office/index.ts";
import { oneLine } from "../text/one-line.ts";
import { connect, needModel, opening } from "./connect.ts";
import { connectEmbedder, type EmbeddingOptions } from "./embedding.ts";
import { logged, todayFor } from "./logged.ts";
import type { MeasureOptions } from "./measuring/run.ts";
import { chat, once } from "./office/chat.ts";
import { measureOffice } from "./office/measure.ts";
import { officeGate, showText } from "./office/screen.ts";
import { canAsk, printJson, quoted, tell } from "./terminal.ts";

interface Options extends MeasureOptions, EmbeddingOptions {
  si?: boolean;
  elenco?: string | true;
  esporta?: boolean;
  importa?: string;
  voce?: string;
  foto?: string;
  telegram?: boolean;
  abbina?: boolean;
  esempio?: boolean;
  misura?: boolean;
  chiamate?: number;
  soglia?: number;
}

async function exportAll({ database: { office }, work }: OfficeSetup, today: string): Promise<number> {
  const deviazioni = office.deviazioni.map((one) => ({ ...one, peso: weightOf(office, one) }));
  const contratti = (await whatIsDue(work, today)).rows.map((row) => rowJson(row, today));
  printJson({ formato: 1, oggi: today, ...office, deviazioni, contratti });
  return 0;
}

/** Naming the file is the approval: an import never replaces a row. */
function importFile(file: string, options: Options): Promise<number> {
  const rows = readExport(file);
  return logged({ comando: "ufficio", versione: "assistente" }, options, async ({ work, signal, emit }) => {
    await importOffice(rows, work, { signal, notify: tell });
    emit({ tipo: "scrittura", file: ["ufficio/"] });
    const [progetti, voci, documenti] = [rows.progetti, rows.voci, rows.documenti].map(({ length }) => length);
    if (options.json) printJson({ importati: { progetti, voci, documenti } });
    else showText(`✓ Importato. Progetti: ${progetti}; compiti, scadenze e memo: ${voci}; documenti: ${documenti}.`);
    return 0;
  });
}

async function showList(asked: string, setup: OfficeSetup, today: string): Promise<number> {
  const name = LISTS.find((one) => one === asked.toLowerCase());
  if (!name) throw new UsageError(`Non c'è un elenco «${asked}». Scegli tra: ${LISTS.join(", ")}.`);
  showText(await list(name, { ...setup, office: setup.database.office, today }));
  return 0;
}

async function loadSample(setup: OfficeSetup, { today, signal, emit }: Run, options: Options): Promise<number> {
  if (!isEmpty(setup.database.office)) {
    throw new UserError("Qui c'è già un ufficio, e non lo tocco. Per l'esempio scegli un'altra cartella con --lavoro.");
  }
  const office = await sampleOffice(today, setup, signal);
  const preview = await list("tutto", { ...setup, office, today, contracts: false });
  if (!(await officeGate(options, emit)("esempio", `Un ufficio di esempio, inventato.\n${preview}`))) return 0;
  await restore(setup, office, signal);
  emit({ tipo: "scrittura", file: ["ufficio/"] });
  tell("✓ Salvato.");
  return 0;
}

/** What the command line says to the assistant, if anything. */
async function messageOf(text: string, options: Options): Promise<Message | undefined> {
  const path = options.voce ?? options.foto;
  if (path === undefined) return text ? { text } : undefined;
  const read = (given: Parameters<typeof messageInFile>[2]): Promise<Message> =>
    messageInFile(options.voce ? "voice" : "photo", path, given);
  return opening(read, {}, options, `ufficio --voce ${quoted(path)} --scarica`);
}

async function work(message: Message | undefined, setup: OfficeSetup, options: Options): Promise<number> {
  const today = todayFor(options);
  const idle = !message && !options.esempio;
  if (options.esporta || (idle && options.json)) return exportAll(setup, today);
  if (options.elenco || (idle && !canAsk())) {
    return showList(typeof options.elenco === "string" ? options.elenco : "tutto", setup, today);
  }
  const connection =
    options.esempio || (message && !needsModel(message)) ? null : await (message?.from ? needModel : connect)(options);
  const model = connection?.model;
  if (model) tell(`Uso ${model.name} su ${model.server.kind}.`);
  const settings = { passi: LIMITS.replies, secondi: LIMITS.seconds };
  try {
    return await logged({ comando: "ufficio", versione: "assistente", model, settings }, options, (run) => {
      if (options.esempio) return loadSample(setup, run, options);
      return message ? once(message, { setup, model, run, options }) : chat({ setup, model, run, options });
    });
  } finally {
    await connection?.close();
  }
}

/** Here `--scarica` is a yes to the voice model alone, so no other part is told of it. */
export async function run(words: string[], { scarica, ...options }: Options): Promise<number> {
  const message = oneLine(words.join(" "));
  const { voce, foto, telegram, elenco, esporta, importa, esempio, misura } = options;
  const jobs = [message, voce, foto, telegram, elenco, esporta, importa, esempio, misura].filter(Boolean);
  if (jobs.length > 1)
    throw new UsageError(
      "Una cosa alla volta: un messaggio, --voce, --foto, --telegram, --elenco, --esporta, --importa, --esempio o --misura.",
    );
  if (options.misura) return measureOffice(options);
  if ([options.prove, options.temperatura, options.seme, options.senzaRecupero].some((flag) => flag !== undefined)) {
    throw new UsageError("--prove, --temperatura, --seme e --senza-recupero valgono solo con --misura.");
  }
  if (asksForHelp(message)) {
    showText(HELP);
    return 0;
  }
  if (options.importa !== undefined) return importFile(options.importa, options);
  if (options.abbina && !telegram) throw new UsageError("--abbina serve solo insieme a --telegram.");
  let embedding: ReturnType<typeof connectEmbedder> | undefined;
  const limits = {
    calls: options.chiamate ?? LIMITS.calls,
    threshold: options.soglia ?? THRESHOLD,
    async embedder() {
      embedding ??= connectEmbedder(options);
      return (await embedding)?.embedder ?? null;
    },
  } satisfies Partial<OfficeSetup>;
  try {
    if (telegram) return await (await import("./telegram/run.ts")).serveTelegram(options, limits);
    const said = await messageOf(message, { ...options, scarica });
    const database = await openOffice(options.lavoro, { signal: options.signal, notify: tell });
    const setup = { ...limits, database, work: options.lavoro, base: ".", show: showText };
    return await work(said, setup, options).finally(database.close);
  } finally {
    await (await embedding?.catch(() => null))?.close();
  }
}
