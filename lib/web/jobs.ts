// Long work, which the page starts and then watches. One job runs at a time: a laptop has memory for one model.
import { Interrupted, sayError } from "../errors.ts";
import type { Check } from "../model/check.ts";

export interface Job {
  kind: "lettura" | "compito" | "modello" | "confronto" | "ufficio" | "riordino";
  title: string;
  state: "waiting" | "running" | "done" | "failed" | "stopped";
  progress: { done: number; total: number; label: string };
  /** What it has to tell the person, and last of all its error. */
  notes: string[];
  checks: Check[];
  stop(): void;
}

/** What a job uses to report on itself. */
export interface Reporter {
  signal: AbortSignal;
  onProgress(done: number, total: number, label: string): void;
  notify(text: string): void;
  addCheck(check: Check): void;
}

export function isActive(job: Job | undefined): boolean {
  return job?.state === "waiting" || job?.state === "running";
}

export class Jobs {
  /** It grows with every change, so that an open page knows when to draw itself again. */
  revision = 0;
  readonly #latest = new Map<Job["kind"], Job>();
  readonly #closing = new AbortController();
  #queue: Promise<void> = Promise.resolve();

  /** A copy, which stays as it is while a page is being drawn. */
  latest(kind: Job["kind"]): Job | undefined {
    const job = this.#latest.get(kind);
    return job && { ...job };
  }

  /** Resolves when the job is over, however it ends. */
  add(kind: Job["kind"], title: string, work: (reporter: Reporter) => Promise<void>): Promise<void> {
    const stopping = new AbortController();
    const signal = AbortSignal.any([stopping.signal, this.#closing.signal]);
    const progress = { done: 0, total: 0, label: "Aspetto che finisca un altro lavoro." };
    const stop = (): void => stopping.abort(new Interrupted());
    const job: Job = { kind, title, state: "waiting", progress, notes: [], checks: [], stop };
    const change = (changed: Partial<Job>): void => {
      Object.assign(job, changed);
      this.revision += 1;
    };
    const reporter: Reporter = {
      signal,
      onProgress: (done, total, label) => change({ progress: { done, total, label } }),
      notify: (text) => change({ notes: [...job.notes, text] }),
      addCheck: (check) => change({ checks: [...job.checks, check] }),
    };
    this.#latest.set(kind, job);
    this.#queue = this.#queue.then(async () => {
      try {
        signal.throwIfAborted();
        change({ state: "running", progress: { ...progress, label: "Comincio…" } });
        await work(reporter);
        change({ state: "done" });
      } catch (error) {
        change(signal.aborted ? { state: "stopped" } : { state: "failed", notes: [...job.notes, sayError(error)] });
      }
    });
    return this.#queue;
  }

  /** Stops all jobs, and waits until they have shut down the servers that they started. */
  close(): Promise<void> {
    this.#closing.abort(new Interrupted());
    return this.#queue;
  }
}
