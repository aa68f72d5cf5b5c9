// The office's chat on the page. It lives in memory, as a terminal's does: what was approved is in the database.
import { withLog } from "../agent/run.ts";
import { sayError, UserError } from "../errors.ts";
import type { Connection } from "../model/open.ts";
import {
  asksForHelp,
  ButtonGate,
  type Closing,
  closingOf,
  HELP,
  LIMITS,
  type Medium,
  type Message,
  messageInBytes,
  needsModel,
  newConversation,
  type Office,
  openOffice,
  peekOffice,
  respond,
  THRESHOLD,
} from "../office/index.ts";
import type { Reporter } from "./jobs.ts";
import { needModel } from "./models.ts";
import type { Site } from "./site.ts";

export interface ChatLine {
  kind: Closing["kind"] | "user" | "shown";
  text: string;
}

type Given = Message | { from: Medium; bytes: Uint8Array };

const LINES_KEPT = 40;

export class OfficeChat {
  readonly gate = new ButtonGate();
  lines: ChatLine[] = [];
  isBusy = false;
  readonly #talk = newConversation();
  readonly #site: Site;
  #opening: Promise<unknown> = Promise.resolve();

  constructor(site: Site) {
    this.#site = site;
  }

  /** A look at an office with no copy yet opens its database, and a message must not find that busy. */
  #inTurn<Opened>(open: () => Promise<Opened>): Promise<Opened> {
    const opened = this.#opening.then(open);
    this.#opening = opened.catch(() => {});
    return opened;
  }

  look(): Promise<Office> {
    return this.#inTurn(() => peekOffice(this.#site.options.work));
  }

  add(kind: ChatLine["kind"], text: string): void {
    this.lines = [...this.lines, { kind, text }].slice(-LINES_KEPT);
    this.#site.jobs.revision += 1;
  }

  /** Starts on a message, and returns at once. */
  send(given: Given): void {
    if (this.isBusy) throw new UserError("Prima finisco il messaggio di prima: aspetta, o rispondi alla sua domanda.");
    this.add("user", "text" in given ? given.text : given.from === "voice" ? "(una nota vocale)" : "(un foglio)");
    if ("text" in given && asksForHelp(given.text)) this.add("shown", HELP);
    else if ("text" in given && !needsModel(given)) this.#start(() => this.#serve(given, this.#site.closing.signal));
    else this.#start(() => this.#withModel(given));
  }

  #start(work: () => Promise<unknown>): void {
    this.isBusy = true;
    this.#site.settled = work()
      .catch((error) => this.add("error", sayError(error)))
      .finally(() => {
        this.isBusy = false;
        this.#site.jobs.revision += 1;
      });
  }

  /** The model has its turn among the jobs, and gives it up at the gate, where a person may take minutes. */
  async #withModel(given: Given): Promise<void> {
    const site = this.#site;
    let rest: Promise<unknown> = Promise.resolve();
    const read = async (job: Reporter): Promise<void> => {
      const approveDownload = async (): Promise<void> => {
        throw new UserError("Manca il modello per la voce: scaricalo con il pulsante qui sotto.");
      };
      job.onProgress(0, 0, given.from === "voice" ? "Ascolto…" : "Leggo…");
      const message =
        "text" in given
          ? given
          : await messageInBytes(given.from, given.bytes, { approveDownload, onProgress() {}, signal: job.signal });
      const connection = await needModel(site, job, site.choice);
      await new Promise<void>((done) => {
        rest = this.#serve(message, job.signal, connection, done)
          .catch((error) => job.signal.aborted || this.add("error", sayError(error)))
          .finally(done);
      });
      await connection.close();
    };
    await site.jobs.add("ufficio", "Il messaggio", read);
    await rest;
  }

  #serve(message: Message, signal: AbortSignal, connection?: Connection, onGate = (): void => {}): Promise<number> {
    const [model, settings] = [connection?.model, { passi: LIMITS.replies, secondi: LIMITS.seconds }];
    const start = { comando: "ufficio", versione: "assistente", model, settings };
    return withLog(start, { ...this.#site.workspace, signal }, async (run) => {
      const { work, today, emit } = run;
      const ask = (): void => {
        this.#site.jobs.revision += 1;
        onGate();
      };
      const gate = this.gate.open({ ask, tell: (text) => this.add("note", text) }, emit, signal);
      // Between two messages the database is free, for the terminal.
      const database = await this.#inTurn(() => openOffice(work, { signal, notify: (text) => this.add("note", text) }));
      const limits = { calls: LIMITS.calls, threshold: THRESHOLD, embedder: async () => null };
      const setup = { ...limits, database, work, base: work, show: (text: string) => this.add("shown", text) };
      const runtime = model ? run.runtime(model, gate) : { gate, emit, signal };
      const reply = await respond(message, today, this.#talk, setup, runtime).finally(database.close);
      for (const { kind, text } of closingOf(reply)) this.add(kind, text);
      return 0;
    });
  }
}
