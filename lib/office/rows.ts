import type { Day } from "../calendar/days.ts";
import { wordsSql } from "../search/query.ts";
import type { Recurrence } from "./dates/recurrence.ts";

export interface Procedure {
  id: number;
  nome: string;
  passi: string[];
}

export interface Project {
  id: number;
  nome: string;
  stato: "aperto" | "chiuso";
  procedura: number | null;
  /** The steps expected of this project: its procedure's when it began, with the variants that it took. */
  passi: string[];
}

/** Tasks, deadlines and memos share a table, so that one tool adds them and one changes them. */
export interface Item {
  id: number;
  tipo: "compito" | "scadenza" | "memo";
  testo: string;
  data: Day | null;
  /** As HH:MM. */
  ora: string | null;
  ogni: Recurrence | null;
  stato: "aperto" | "fatto" | "annullato";
  progetto: number | null;
  /** Grows with each item that is done, so it tells the order in which the work really went. */
  ordine: number | null;
}

export interface Attachment {
  id: number;
  percorso: string;
  impronta: string;
  progetto: number | null;
}

/** One way in which real work differed from a procedure. Once a person has approved it, it is a variant. */
export interface Deviation {
  id: number;
  procedura: number;
  tipo: "in_piu" | "mancante" | "fuori_ordine";
  passo: string;
  /** The step that it followed. Null if it came first, or was not done. */
  dopo: string | null;
  approvata: boolean;
}

/** One project showed one deviation. A deviation's weight is the number of these rows. */
export interface Observation {
  id: number;
  deviazione: number;
  progetto: number;
}

export interface Rows {
  procedure: Procedure;
  progetti: Project;
  voci: Item;
  documenti: Attachment;
  deviazioni: Deviation;
  osservazioni: Observation;
}
export type Table = keyof Rows;

/** Every row, by table. An office's rows are few, so tools plan on this copy and only writes and searches need SQL. */
export type Office = { [Name in Table]: Rows[Name][] };

export const EMPTY: Office = { procedure: [], progetti: [], voci: [], documenti: [], deviazioni: [], osservazioni: [] };
export const TABLES = Object.keys(EMPTY) as Table[];

/** Add new ones at the end, and never change one that was released. */
export const MIGRATIONS = [
  `create table procedure (id int primary key, nome text not null unique, passi text[] not null);
   create table progetti (
     id int primary key, nome text not null unique, stato text not null check (stato in ('aperto', 'chiuso')),
     procedura int references procedure, passi text[] not null);
   create table voci (
     id int primary key, tipo text not null check (tipo in ('compito', 'scadenza', 'memo')), testo text not null,
     data date check (data is not null or tipo <> 'scadenza'),
     stato text not null check (stato in ('aperto', 'fatto', 'annullato')),
     progetto int references progetti, ordine int);
   create table documenti (
     id int primary key, percorso text not null, impronta text not null, progetto int references progetti);
   create table deviazioni (
     id int primary key, procedura int not null references procedure,
     tipo text not null check (tipo in ('in_piu', 'mancante', 'fuori_ordine')),
     passo text not null, dopo text, approvata boolean not null);
   create table osservazioni (
     id int primary key, deviazione int not null references deviazioni, progetto int not null references progetti,
     unique (deviazione, progetto));`,
  `create table brani (
     id serial primary key, tabella text not null, riga int not null, luogo text, testo text not null,
     parole tsvector generated always as (${wordsSql("testo")}) stored, vettore vector, modello text);
   create index on brani (tabella, riga);`,
  // It grows with each write, and tells whether the database or its export is the more recent.
  "create table revisione (n int not null); insert into revisione values (0);",
  "alter table voci add column ora text, add column ogni jsonb;",
];

export function rowOf<Row extends { id: number }>(rows: Row[], id: number | null): Row | undefined {
  return rows.find((row) => row.id === id);
}

export function nextId(rows: { id: number }[]): number {
  return rows.reduce((highest, { id }) => Math.max(highest, id), 0) + 1;
}

export function isEmpty(office: Office): boolean {
  return TABLES.every((table) => office[table].length === 0);
}
