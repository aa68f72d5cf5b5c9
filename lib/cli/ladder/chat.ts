import { createInterface } from "node:readline";
import { UsageError, UserError } from "../../errors.ts";
import { RUNGS, type RungName, recent, rungNamed, topicName } from "../../ladder/index.ts";
import { hasLibrary } from "../../search/library.ts";
import { askLines } from "../ask.ts";
import { canAsk, command, print, tell } from "../terminal.ts";
import type { LadderOptions } from "./options.ts";
import { session } from "./session.ts";
import { showing } from "./show.ts";
import { noTopics } from "./topics.ts";

const HELP = "/gradino X cambia gradino · /argomenti · /nuova dimentica la conversazione · /esci";

async function* typedLines(): AsyncGenerator<string> {
  for (;;) {
    print();
    yield (await askLines("Tu:")).join("\n").trim();
  }
}

/** With no terminal, each line of the input is a question. */
async function pipedLines(signal: AbortSignal): Promise<string[]> {
  const lines: string[] = [];
  if (!process.stdin.isTTY) {
    for await (const line of createInterface({ input: process.stdin, signal })) lines.push(line.trim());
  }
  if (lines.some(Boolean)) return lines;
  throw new UsageError(`Scrivi la domanda tra virgolette: ${command('chiedi "Che cos\'è una disdetta?"')}`);
}

/** On rung A, --argomento stands for the slash that the user would type each time. */
function withTopic(text: string, rung: RungName, { argomento }: LadderOptions): string {
  return rung === "A" && argomento && !/^\/|https?:\/\//i.test(text) ? `/${topicName(argomento)} ${text}` : text;
}

/** One question, or a conversation when none is given. */
export async function chat(question: string, options: LadderOptions): Promise<number> {
  let rung = rungNamed(options.gradino ?? "B");
  const json = Boolean(options.json);
  if (!question && json) throw new UsageError("Con --json scrivi la domanda nel comando, tra virgolette.");
  if (options.revisore && question && rung < "C")
    throw new UsageError("Il revisore lavora ai gradini C e D: aggiungi --gradino C.");
  const lines = question ? [] : canAsk() ? typedLines() : await pipedLines(options.signal);

  return session(rung, options, async (ask, runtime, documents) => {
    let turns: Parameters<typeof recent>[0] = [];
    const announce = (): void => tell(`Gradino ${rung}: ${RUNGS[rung].about}.`);
    async function reply(text: string): Promise<void> {
      const asked = { text: withTopic(text, rung, options), history: recent(turns) };
      const { risposta } = await showing(runtime, json, (shown) => ask(rung, asked, shown));
      turns.push({ role: "user", content: text }, { role: "assistant", content: risposta });
    }
    async function sayTopics(): Promise<string> {
      const topics = await documents.topics().finally(documents.release);
      return topics.length > 0 ? `Argomenti: ${topics.join(", ")}.` : noTopics(options);
    }
    if (rung > "A" && !hasLibrary(options.lavoro)) tell(noTopics(options));
    if (question) return reply(question).then(() => 0);

    announce();
    if (!options.gradino)
      tell("Per le domande sui documenti è più sicuro /gradino A: lì «/argomento NOME domanda» cerca sempre.");
    tell([{ text: HELP, style: "dim" }]);
    let failed = false;
    for await (const line of lines) {
      const [, word = "", rest = ""] = /^\/(\S+)\s*(.*)/.exec(line.toLowerCase()) ?? [];
      if (word === "esci") break;
      try {
        if (word === "gradino") rung = rungNamed(rest || rung);
        else if (word === "nuova") turns = [];
        else if (word === "aiuto" && !rest) tell(HELP);
        else if (word === "argomenti" && !rest) tell(await sayTopics());
        else if (line) await reply(line);
        if (word === "gradino" || word === "nuova") announce();
      } catch (error) {
        // One bad question does not end the conversation.
        if (!(error instanceof UserError)) throw error;
        tell(error.message);
        failed = true;
      }
    }
    return failed && !canAsk() ? 1 : 0;
  });
}
