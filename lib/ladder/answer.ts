import { type Outcome, type Runtime, throwIfFatal } from "../agent/task.ts";
import { UsageError } from "../errors.ts";
import { ENDINGS } from "../log/story.ts";
import { ModelError } from "../model/types.ts";
import { blocksIn, canCheck, syntaxFault } from "./code/syntax.ts";
import { prompt } from "./rungs/0-prompt.ts";
import { rules } from "./rungs/a-rules.ts";
import { choosing } from "./rungs/b-tools.ts";
import { delegation } from "./rungs/c-delegation.ts";
import { handoff } from "./rungs/d-handoff.ts";
import { nameOf } from "./sources.ts";
import { type Cited, CUT, type LadderTurn, type Resources, type Route, type UserQuestion } from "./turn.ts";

export const RUNGS = {
  "0": { climb: prompt, about: "solo le istruzioni" },
  A: { climb: rules, about: "decidono le regole" },
  B: { climb: choosing, about: "il modello sceglie gli strumenti" },
  C: { climb: delegation, about: "il modello consulta un programmatore" },
  D: { climb: handoff, about: "il modello passa la mano a uno specialista" },
};
export type RungName = keyof typeof RUNGS;
export const RUNG_NAMES = Object.keys(RUNGS) as RungName[];

const QUESTION_CHARACTERS = 30_000;

export interface Answer {
  gradino: RungName;
  risposta: string;
  strade: Route[];
  /** The retrieved sources that the answer cites. */
  fonti: Cited[];
  /** Code's reasons to distrust the answer. */
  avvisi: string[];
}

export function rungNamed(typed: string): RungName {
  const name = RUNG_NAMES.find((one) => one === typed.trim().toUpperCase());
  if (!name) throw new UsageError(`Il gradino «${typed}» non esiste. Scegli tra 0 (zero), A, B, C e D.`);
  return name;
}

function wordsOf(outcome: Outcome): string {
  throwIfFatal(outcome);
  if (outcome.answer) return outcome.answer;
  const advice = "Riprova con una domanda più semplice, o a un gradino più basso.";
  throw new ModelError("output", outcome.detail ?? `Nessuna risposta: ${ENDINGS[outcome.ending]}. ${advice}`);
}

async function doubtsOnCode(text: string, { routes }: LadderTurn): Promise<string[]> {
  const fault = await syntaxFault(text);
  const unchecked = routes.includes("programmatore") && !blocksIn(text).every(canCheck);
  return [...(fault ? [fault] : []), ...(unchecked ? ["Di questo linguaggio non so controllare la sintassi."] : [])];
}

/** One question on one rung. Whatever the rung, code checks the answer in the same way. */
export async function answer(
  rung: RungName,
  question: UserQuestion,
  resources: Resources,
  runtime: Runtime,
): Promise<Answer> {
  const text = question.text.trim().normalize();
  if (!text) throw new UsageError("La domanda è vuota: scrivi che cosa vuoi sapere.");
  if (text.length > QUESTION_CHARACTERS) {
    throw new UsageError("La domanda supera i 30.000 caratteri. Un testo così lungo va indicizzato con --indicizza.");
  }
  runtime.emit({ tipo: "domanda", gradino: rung, testo: text });
  let heard = "";
  const say = (piece: string): void => {
    heard += piece;
    runtime.onText?.(piece);
  };
  const own = { ...runtime, onText: runtime.onText && say };
  const turn: LadderTurn = {
    ...question,
    ...resources,
    text,
    runtime: own,
    routes: [],
    sources: [],
    cited: [],
    code: [],
    warnings: [],
  };

  const outcome = await RUNGS[rung].climb(turn);
  const words = wordsOf(outcome);
  const copied = (work: string): boolean =>
    blocksIn(work).length > 0 && blocksIn(work).every(({ code }) => words.includes(code));
  const attached = turn.code.filter((work) => !copied(work));
  // An answer from sources and the coder's work were not streamed.
  for (const part of heard.endsWith(words) ? attached : [words, ...attached]) say(heard ? `\n\n${part}` : part);

  const risposta = [words, ...attached].join("\n\n");
  const { cited } = turn;
  const doubts = outcome.cut ? [CUT] : [];
  const avvisi = [...new Set([...turn.warnings, ...doubts, ...(await doubtsOnCode(risposta, turn))])];
  runtime.emit({ tipo: "consegna", testo: risposta, fonti: cited.map(nameOf), avvisi });
  return { gradino: rung, risposta, strade: [...new Set(turn.routes)], fonti: cited, avvisi };
}
