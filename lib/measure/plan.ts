import type { Run, Workspace } from "../agent/run.ts";
import type { Logged } from "../log/read.ts";
import type { Connection } from "../model/open.ts";
import type { Model } from "../model/types.ts";
import type { Summary } from "./summary.ts";
import type { Mark } from "./trials.ts";

/** What to measure. Any of the course's agents fits. */
export interface Plan {
  command: string;
  title: string;
  /** What the cases are called. */
  noun: string;
  /** Changes whenever the cases do. */
  fingerprint: unknown;
  /** As the user names them. `undefined` is whichever model the other commands would use. */
  models: (string | undefined)[];
  versions: string[];
  /** A version that needs no model, tried once. */
  baseline?: string | undefined;
  trials: number;
  run(version: string, model: Model | undefined, run: Run): Promise<unknown>;
  mark(events: Logged[], folder: string): Mark[] | Promise<Mark[]>;
  /** A table of figures that only this plan has. Its first row holds the titles. */
  details?(rows: Summary[]): string[][];
}

/** How the trials run. An interrupted measurement is resumed only with the same settings. */
export interface TrialSettings {
  server?: string | undefined;
  passi?: number;
  tempo?: number;
  temperatura?: number;
  seme?: number;
  senzaRecupero?: boolean;
}

/** What a front end lends to a measurement. */
export interface Host extends Omit<Workspace, "emit"> {
  /** Servers on other computers may be used. */
  remote: boolean;
  /** Opens a model by the name that the plan gives it. */
  connect(model: string | undefined): Promise<Connection>;
  /** A sentence for the person who is waiting. */
  notify(text: string): void;
  onProgress(done: number, total: number, label: string): void;
}
