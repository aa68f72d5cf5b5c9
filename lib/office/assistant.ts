// One message: the model or a slash command says what is wanted, and code makes the calls, each through the gate.
import { callDirectly } from "../agent/call.ts";
import { fillForm } from "../agent/form.ts";
import type { Outcome, Runtime } from "../agent/task.ts";
import type { Tool } from "../agent/tool.ts";
import type { Day } from "../calendar/days.ts";
import { UsageError } from "../errors.ts";
import type { ToolCall } from "../model/types.ts";
import { type Chosen, callOf, NONE } from "./asking/actions.ts";
import { formFor, requestFor } from "./asking/form.ts";
import { NEW_PROJECT, offeredBy } from "./asking/offered.ts";
import { datesOn, PAPER_CHARACTERS, paperForm } from "./asking/paper.ts";
import { mended } from "./asking/slips.ts";
import { callFor, isCommand } from "./commands.ts";
import { makeOffers, pendingOffers } from "./offers.ts";
import type { OfficeSetup, OfficeTurn } from "./tools/define.ts";
import { addItem, attach, changeItem, detach } from "./tools/items.ts";
import { addProject, changeProject, writeProcedure } from "./tools/projects.ts";
import { listRows, searchRows } from "./tools/reading.ts";
import { type Offer, offersAfter } from "./variants.ts";

export const LIMITS = { calls: 5, replies: 2, seconds: 120, characters: 2000, unanswered: 3 };

const TOOLS = [addItem, changeItem, addProject, changeProject, writeProcedure, attach, listRows, searchRows];

/** What the user typed, what was heard in a voice note, or what was read on a photograph. */
export interface Message {
  text: string;
  from?: "voice" | "photo";
}

/** What the assistant carries from one message to the next. */
export interface Conversation {
  /** Messages that ended in a question, the latest first. They are read again with the answer. */
  unanswered: string[];
  /** The items that the last message wrote. */
  recent: number[];
}
export const newConversation = (): Conversation => ({ unanswered: [], recent: [] });

/** A slash command needs only the first three. */
export type PartialRuntime = Pick<Runtime, "emit" | "gate" | "signal"> & Partial<Runtime>;

/** What became of a message, as code saw it. */
export interface Reply extends Outcome {
  byModel: boolean;
  /** What was heard in a voice note. */
  heard?: string | undefined;
  written: boolean;
  /** Whether the last call did its work. */
  served: boolean;
  question?: string | undefined;
  /** Why a call was refused. */
  errors: string[];
}

type Done = Outcome & Partial<Pick<Reply, "served" | "errors">>;

async function make(
  call: Omit<ToolCall, "id">,
  tools: Tool[],
  turn: OfficeTurn,
  runtime: PartialRuntime,
): Promise<Done> {
  const { esito, testo } = await callDirectly(call, tools, runtime);
  if (esito === "errore")
    return { ending: "non_scritto", errors: turn.question ? [] : [testo.replace(/^Errore: /, "")] };
  return { ending: esito === "ok" ? "completato" : "rifiutato", served: esito === "ok" };
}

/** The question for a field that the action needs, when the model found nothing for it. */
function lacking({ azione, voce, quando, progetto, nuovo_progetto }: Chosen): string | undefined {
  if (voce === NONE) return "Di quale voce parli? Scrivi il suo testo, o il suo numero.";
  if (azione === "cambia_data" && quando === NONE) return "A quale data?";
  const needsProject = azione.endsWith("_progetto") && [progetto, nuovo_progetto].includes(NONE);
  return needsProject || [progetto, nuovo_progetto].includes(NEW_PROJECT)
    ? "Non trovo quel progetto. Come si chiama?"
    : undefined;
}

async function byModel(turn: OfficeTurn, recent: number[], tools: Tool[], runtime: Runtime): Promise<Done> {
  const offered = offeredBy(turn.said, turn.today, turn.database.office, recent);
  const message = turn.said.toReversed().join("\nPoi aggiunge: ");
  const request = requestFor(message, { ...offered, items: [...offered.items.keys()] });
  const { filled, ...outcome } = await fillForm(formFor(message, offered), request, runtime);
  const actions = mended(filled?.azioni ?? [], message, offered, turn.database.office);
  let done: Done = outcome;
  let created: unknown;
  for (const action of actions.slice(0, turn.calls)) {
    if (action.azione === "crea_progetto") created = action.nome;
    for (const field of ["progetto", "nuovo_progetto"])
      if (created && action[field] === NEW_PROJECT) action[field] = created;
    turn.question = lacking(action);
    done = turn.question ? done : await make(callOf(action, offered), tools, turn, runtime);
    // A small model that is told no asks the same again, or does something else. The person knows what they meant.
    if (done.errors?.length) turn.question = "Che cosa vuoi che faccia? Dimmelo con altre parole.";
    if (turn.question) return { ...done, ending: "completato" };
    if (!done.served) return done;
  }
  return actions.length > turn.calls ? { ...done, ending: "troppi_passi" } : done;
}

async function byPaper(paper: string, turn: OfficeTurn, tools: Tool[], runtime: Runtime): Promise<Done> {
  const text = paper.slice(0, PAPER_CHARACTERS);
  const dates = datesOn(text, turn.today);
  const { filled, ...outcome } = await fillForm(paperForm([...dates.keys()]), text, runtime);
  if (!filled) return outcome;
  // Only the chosen date counts as said: the paper's other words are not the user's.
  turn.said = [`Nuova scadenza: ${filled.testo}`];
  if (filled.quando === NONE) {
    turn.question = `Nella foto non trovo una data per «${filled.testo}». Quando scade?`;
    return outcome;
  }
  turn.said = [filled.quando];
  turn.quoting = "Sul foglio";
  turn.origin = `Nella foto leggo: «${dates.get(filled.quando)}»\n! Una cifra può essere letta male: confronta la data con il foglio.`;
  return make({ name: "aggiungi", arguments: { tipo: "scadenza", ...filled } }, tools, turn, runtime);
}

export const needsModel = ({ text, from }: Message): boolean => from !== undefined || !isCommand(text);

export async function respond(
  message: Message,
  today: Day,
  talk: Conversation,
  setup: OfficeSetup,
  runtime: PartialRuntime,
): Promise<Reply> {
  const { text, from } = message;
  if (text.length > LIMITS.characters && from !== "photo") {
    throw new UsageError(
      `Un messaggio può avere ${LIMITS.characters} caratteri. Un testo lungo va allegato come file.`,
    );
  }
  const said = needsModel(message) ? [text, ...talk.unanswered] : [text];
  const origin = from === "voice" ? `Ho sentito: «${text}»` : undefined;
  const turn: OfficeTurn = { ...setup, said, today, origin, emit: runtime.emit, signal: runtime.signal, written: [] };
  const offers: Offer[] = [];
  const tools = TOOLS.map((tool) => tool(turn));
  const serve = (): Promise<Done> => {
    if (from === "photo") return byPaper(text, turn, tools, runtime as Runtime);
    if (needsModel(message)) return byModel(turn, talk.recent, tools, runtime as Runtime);
    return make(
      callFor(text, setup.database.office),
      [...tools, detach(turn), pendingOffers(turn, offers)],
      turn,
      runtime,
    );
  };
  const { served = false, errors = [], ...outcome } = await serve();

  const { question, written } = turn;
  // After a write or a refusal, reading the message again would repeat it.
  const isOpen = question && needsModel(message) && written.length === 0 && errors.length === 0;
  talk.unanswered = isOpen ? turn.said.slice(0, LIMITS.unanswered) : [];
  talk.recent = written.flatMap(({ table, after }) => (table === "voci" && after ? after.id : []));
  const own = { ...turn, origin: undefined, written: [] };
  await makeOffers([...offers, ...offersAfter(written, setup.database.office, setup.threshold)], own, runtime);
  return {
    ...outcome,
    byModel: needsModel(message),
    heard: origin,
    written: written.length > 0,
    served,
    question,
    errors,
  };
}
