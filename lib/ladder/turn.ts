import { runAgent } from "../agent/loop.ts";
import { type Outcome, type Runtime, type Task, untilAnswered } from "../agent/task.ts";
import type { Message } from "../model/types.ts";
import { oneLine } from "../text/one-line.ts";

/** A passage of a document, or a web page. */
export interface Source {
  /** The file's name, or the page's address. */
  origine: string;
  /** Null on the web. */
  pagina: number | null;
  testo: string;
  /** The file is no longer what was indexed. */
  cambiato?: true;
}

export interface Cited extends Source {
  numero: number;
  /** The sentence that the model quoted. A true figure in the wrong role passes every check, but shows here. */
  estratto: string;
}

export interface Documents {
  topics(): Promise<string[]>;
  search(question: string, topic?: string): Promise<Source[]>;
  /** The cosine between a question and each text. Null with no embedding model. */
  nearness?(question: string, texts: string[]): Promise<number[] | null>;
}

export interface Web {
  /** Null until the user names a search engine. */
  search: ((query: string, signal: AbortSignal) => Promise<Source[]>) | null;
  /** `typed`: the user wrote this address, so it may be on their own network. */
  open(url: string, typed: boolean, signal: AbortSignal): Promise<Source>;
}

/** What the rungs may use. They all get the same, and differ in who decides to use it. */
export interface Resources {
  documents: Documents;
  /** Null until the user turns it on. */
  web: Web | null;
  /** A second model reads the coder's work. */
  reviewer: boolean;
}

export interface UserQuestion {
  text: string;
  history: Message[];
  /** More instructions, such as an editor's own system prompt. */
  persona?: string | undefined;
}

export type Route = "documenti" | "web" | "pagina" | "programmatore";

/** One question being answered, with code's own record of what was done for it. */
export interface LadderTurn extends UserQuestion, Resources {
  runtime: Runtime;
  routes: Route[];
  /** All that was retrieved. A citation's number is a place here, counted from 1. */
  sources: Source[];
  cited: Cited[];
  /** The coder's work, which reaches the user without being copied by a model. */
  code: string[];
  warnings: string[];
}

export type Rung = (turn: LadderTurn) => Promise<Outcome>;

const ASSISTANT =
  "Sei l'assistente di uno studio professionale. Rispondi in italiano, in breve. Se non sai una cosa, dillo.";

export const CUT = "La risposta è troppo lunga ed è rimasta a metà: chiedine una parte alla volta.";

export function take(turn: LadderTurn, route: Route, detail: string): void {
  turn.routes.push(route);
  turn.runtime.emit({ tipo: "strada", nome: route, dettaglio: detail });
}

/** Everything that the user wrote in this conversation. */
export function typedText({ history, text }: UserQuestion): string {
  return [...history.flatMap(({ role, content }) => (role === "user" ? content : [])), text].join("\n");
}

/** A question after the turns that it may refer to. A form's earlier turns are its examples, so these go in its text. */
export function withEarlier({ history }: UserQuestion, question: string): string {
  const earlier = history.map(({ content }) => oneLine(content)).join(" / ");
  return earlier ? `Prima: ${earlier}\n${question}` : question;
}

/** An answer in words, with no tool, on this turn's conversation. */
export function converse(
  turn: LadderTurn,
  { instructions = ASSISTANT, ...rest }: Partial<Task> = {},
): Promise<Outcome> {
  const task = { history: turn.history, request: turn.text, tools: [], maxTokens: 800, missing: untilAnswered };
  const all = [instructions, turn.persona].filter(Boolean).join("\n\n");
  return runAgent({ ...task, instructions: all, ...rest }, turn.runtime);
}
