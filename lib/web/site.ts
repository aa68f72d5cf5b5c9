// What all the pages share while the server runs. Anything that a person would miss is on disk as well.
import { lastingLog, type Workspace } from "../agent/run.ts";
import type { Day } from "../calendar/days.ts";
import { Inbox } from "../deadlines/index.ts";
import { hashOf } from "../documents/hash.ts";
import type { Document } from "../documents/types.ts";
import { Interrupted } from "../errors.ts";
import { type Choice, savedChoice } from "../model/home.ts";
import type { Sheet } from "../tasks/index.ts";
import { Jobs } from "./jobs.ts";

export interface PageOptions {
  work: string;
  today(): Day;
  signal: AbortSignal;
  /** The model that the flags name. With none, the saved choice holds. */
  choice: Choice | undefined;
  remote: boolean;
  /** How a command starts in this user's terminal. */
  program: string;
}

/** A short name for an address. It says nothing of what it names, and no path is ever made from it. */
export const idOf = (...parts: unknown[]): string => hashOf(JSON.stringify(parts)).slice(0, 16);

/** More than a person has open in tabs at once. */
const DOCUMENTS_KEPT = 40;

export class Site {
  readonly options: PageOptions;
  readonly jobs = new Jobs();
  readonly inbox = new Inbox(() => this.workspace);
  /** By a task's name, its documents that wait at the gate, each under its id. */
  readonly sheets = new Map<string, Map<string, Sheet>>();
  /** Aborts when the page closes. */
  readonly closing = new AbortController();
  /** Work outside the jobs' queue, which must end before the log closes. */
  settled: Promise<unknown> = Promise.resolve();
  readonly #log: ReturnType<typeof lastingLog>;
  readonly #documents = new Map<string, Document>();

  constructor(options: PageOptions) {
    this.options = options;
    this.#log = lastingLog({ comando: "apri", versione: "pagina" }, options.work, options.today);
    this.inbox.resume();
  }

  /** The day is asked for each time: a page may stay open overnight. */
  get workspace(): Workspace {
    const { work, today, signal } = this.options;
    return { work, today: today(), signal, emit: this.#log.emit };
  }

  get choice(): Choice {
    return this.options.choice ?? savedChoice() ?? {};
  }

  /** Lets the browser ask for a document's pages. Only a document that a page has shown has an id. */
  offer(document: Document): string {
    const id = idOf(document.path, document.attachment, document.hash, document.text.length);
    this.#documents.delete(id);
    this.#documents.set(id, document);
    for (const old of [...this.#documents.keys()].slice(0, -DOCUMENTS_KEPT)) this.#documents.delete(old);
    return id;
  }

  offered(id: string): Document | undefined {
    return this.#documents.get(id);
  }

  async close(): Promise<void> {
    this.closing.abort(new Interrupted());
    await Promise.all([this.jobs.close(), this.settled]);
    this.#log.close();
  }
}
